# prof2html, and the page that it embeds.

file(GLOB page_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
set(page_template ${PROJECT_BINARY_DIR}/page_template.c)
add_custom_command(OUTPUT ${page_template}
  COMMAND ${CMAKE_COMMAND} -DWEB=${PROJECT_SOURCE_DIR}/web -DOUTPUT=${page_template}
          -P ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
  DEPENDS ${page_sources} ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
  VERBATIM)
target_sources(profkit_objects PRIVATE ${page_template})

add_executable(prof2html src/cli/prof2html.c)
target_link_libraries(prof2html PRIVATE profkit_cli)
list(APPEND commands prof2html)

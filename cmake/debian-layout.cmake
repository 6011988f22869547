# Run by CPack on the installed files. Debian compresses manual pages, and its zsh does not look in
# /usr/share/zsh/site-functions.

if(CPACK_GENERATOR STREQUAL DEB)
  file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/*/*)
  execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB folders ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/zsh)
  foreach(folder ${folders})
    file(RENAME ${folder}/site-functions ${folder}/vendor-completions)
  endforeach()
endif()

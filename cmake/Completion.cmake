# Completion for bash and zsh is made from each command's --help, and so cannot fall behind it.

# A sanitized program may not start without setarch, and is not for installing.
if(CMAKE_CROSSCOMPILING OR PROFKIT_SANITIZE)
  return()
endif()

# Further arguments go to install().
function(add_completion command)
  set(folder ${PROJECT_BINARY_DIR}/completion)
  set(generator ${PROJECT_SOURCE_DIR}/cmake/completion.awk)
  add_custom_command(OUTPUT ${folder}/${command} ${folder}/_${command}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND sh ${PROJECT_SOURCE_DIR}/cmake/completion.sh ${folder} $<TARGET_FILE:${command}>
      $<TARGET_FILE:proftop>
    DEPENDS ${command} proftop ${generator} ${PROJECT_SOURCE_DIR}/cmake/completion.sh
    VERBATIM)
  add_custom_target(${command}_completion ALL DEPENDS ${folder}/${command})
  install(FILES ${folder}/${command}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions ${ARGN})
  install(FILES ${folder}/_${command} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions ${ARGN})
endfunction()

foreach(command ${commands} profrec)
  add_completion(${command})
endforeach()
if(have_MPI)
  add_completion(profcat-mpi COMPONENT mpi)
endif()

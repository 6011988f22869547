# Unit and property tests in C, and tests of the commands in Python, where pstats is the oracle.

if(PKG_CONFIG_FOUND)
  pkg_check_modules(CRITERION QUIET IMPORTED_TARGET criterion)
endif()
find_program(PYTEST NAMES pytest-3 pytest)
message(STATUS "profkit: unit tests (libcriterion-dev): ${CRITERION_FOUND}")
message(STATUS "profkit: command tests (python3-pytest): ${PYTEST}")

if(CRITERION_FOUND)
  add_library(test_support OBJECT unit/support.c)
  target_link_libraries(test_support PUBLIC profkit_static PkgConfig::CRITERION)
  target_include_directories(test_support PUBLIC ../src ${private_includes})
  target_compile_definitions(test_support PUBLIC DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
    ${features})
  foreach(suite base model graph load)
    add_executable(test_${suite} unit/test_${suite}.c)
    target_link_libraries(test_${suite} PRIVATE test_support)
    add_test(NAME unit_${suite} COMMAND test_${suite})
    list(APPEND all_tests unit_${suite})
  endforeach()
endif()

if(PYTEST)
  file(GLOB scripts CONFIGURE_DEPENDS commands/test_*.py)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE test_ commands_ name ${name})
    add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider ${script})
    list(APPEND all_tests ${name})
  endforeach()
  set_tests_properties(commands_threads PROPERTIES LABELS threads)
endif()

# A sanitizer's finding must not pass for the exit status of bad input.
set(environment
  PROFKIT_BUILD=${PROJECT_BINARY_DIR} PROFKIT_SANITIZE=${PROFKIT_SANITIZE}
  PYTHONDONTWRITEBYTECODE=1
  ASAN_OPTIONS=exitcode=99:malloc_context_size=40 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
  LSAN_OPTIONS=exitcode=99:print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt)
if(all_tests)
  set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endif()

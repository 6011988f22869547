# Joins the sources in the folder WEB into one page, and writes that as a C array to OUTPUT.
#
# The modules become one, with main.js last. So a name at the top level must be unique among them,
# imports are by name without `as`, and only main.js may use an import while it loads.
cmake_minimum_required(VERSION 3.16)

function(join_files result)
  set(joined "\n")
  foreach(file ${ARGN})
    file(READ ${WEB}/${file} content)
    string(APPEND joined "${content}")
  endforeach()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

# A content security policy takes a hash in base 64, and CMake gives it in base 16.
function(policy_hash result text)
  set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  string(SHA256 hex "${text}")
  set(encoded "")
  foreach(place RANGE 42)
    math(EXPR start "${place} * 3 / 2")
    string(SUBSTRING ${hex}0 ${start} 2 byte)
    math(EXPR value "(0x${byte} >> (2 - ${place} % 2 * 2)) & 63")
    string(SUBSTRING ${digits} ${value} 1 digit)
    string(APPEND encoded ${digit})
  endforeach()
  set(${result} "sha256-${encoded}=" PARENT_SCOPE)
endfunction()

file(GLOB sheets RELATIVE ${WEB} ${WEB}/*.css)
file(GLOB modules RELATIVE ${WEB} ${WEB}/*.js)
list(REMOVE_ITEM modules main.js)
join_files(style ${sheets})
join_files(script ${modules} main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")
policy_hash(style_hash "${style}")
policy_hash(script_hash "${script}")

file(READ ${WEB}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT}.html "${page}")
file(READ ${OUTPUT}.html hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex ${hex})
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes ${hex})
file(WRITE ${OUTPUT} "const unsigned char pk_page_template[] = {\n${bytes}0};\n")

# The shared libraries that a bare Debian lacks, beside the program, with their terms.
set(bundled ${CMAKE_INSTALL_LIBDIR}/orcheck)
set_target_properties(orcheck PROPERTIES INSTALL_RPATH "$ORIGIN/../${bundled}")
# Unlike a RUNPATH, an RPATH serves the libraries' own libraries too.
target_link_options(orcheck PRIVATE LINKER:--disable-new-dtags)
install(CODE "set(bundled ${bundled})\nset(terms ${CMAKE_INSTALL_DOCDIR}/third-party)")
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES $<TARGET_FILE:orcheck> RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|libc|libm|libgcc_s|libstdc..)[.]so")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} file)
    file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/${bundled} RENAME ${name})
    execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ":.*" "" owner "${owner}")
    file(INSTALL /usr/share/doc/${owner}/copyright DESTINATION ${CMAKE_INSTALL_PREFIX}/${terms} RENAME ${owner})
  endforeach()
]])

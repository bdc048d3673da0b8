# The terms of the binaries, which hold more than our own code.
file(READ ${root}/LICENSE terms)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/LICENSE)
if(ORCHECK_CVC5)
  string(APPEND terms [[

That is the licence of orcheck's source. This build links cvc5, which Debian builds with GPL libraries. With such a cvc5,
the binaries may be passed on only under the GNU General Public License, version 3 or later, with their source.
On Debian that licence is in /usr/share/common-licenses/GPL-3.
]])
endif()

# Boost's licence asks for no notice in a binary.
set(built_in libcereal-dev libcli11-dev libfmt-dev libsimdjson-dev nlohmann-json3-dev rapidjson-dev)
if(ORCHECK_CADICAL)
  list(APPEND built_in libcadical-dev)
endif()
if(ORCHECK_Z3)
  list(APPEND built_in libz3-dev)
endif()
list(JOIN built_in ", " names)
string(APPEND terms "\nThe binaries also hold code from Boost, and from the libraries that Debian calls\n${names}.\n"
       "If they were built from those packages, the folder third-party has their terms.\n")
foreach(package IN LISTS built_in)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${package}
          OPTIONAL)
endforeach()

file(CONFIGURE OUTPUT copyright CONTENT "@terms@" @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright TYPE DOC)

# What `cpack` makes of the installed files: an archive and, where Debian's tools are at hand, a Debian package.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR elbowroom)
set(CPACK_PACKAGE_CONTACT "The elbowroom authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

find_program(ELBOWROOM_DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(ELBOWROOM_FILE file)
if(ELBOWROOM_DPKG_SHLIBDEPS AND ELBOWROOM_FILE)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only a program that links the libraries needs these.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, libtbb-dev, libfmt-dev, libsimdjson-dev, libfreetype-dev, libcsv-dev")
endif()
include(CPack)

find_library(CURL_ARCHIVE libcurl.a PATHS "${SORTIE_DEPS}/curl/lib" NO_DEFAULT_PATH)
if(NOT CURL_ARCHIVE)
    message(FATAL_ERROR "There is no libcurl in ${SORTIE_DEPS}/curl. Run packaging/setup.sh, which builds it.")
endif()
find_library(EXPAT_ARCHIVE libexpat.a REQUIRED)
# OpenSSL and zlib go by name. So the static agent takes their archives, and the client shares the system's with libssh.
pkg_check_modules(Tls REQUIRED openssl>=3 zlib)
sortie_library(net PUBLIC sortie_protocol PRIVATE ${CURL_ARCHIVE} ${Tls_STATIC_LIBRARIES} ${EXPAT_ARCHIVE})
target_include_directories(sortie_net SYSTEM PRIVATE "${SORTIE_DEPS}/curl/include")

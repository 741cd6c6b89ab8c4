# libyaml says where each node ends as well as where it starts, which editing a file in place depends on.
pkg_check_modules(LibYaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
sortie_library(spec PUBLIC sortie_support PRIVATE sortie_protocol sortie_resources PkgConfig::LibYaml)

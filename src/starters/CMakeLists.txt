pkg_check_modules(TreeSitter REQUIRED IMPORTED_TARGET GLOBAL tree-sitter)
pkg_check_modules(TomlPlusPlus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

set(grammar "${SORTIE_DEPS}/python-grammar")
if(NOT EXISTS "${grammar}/parser.c")
    message(FATAL_ERROR "No tree-sitter grammar for Python in ${grammar}. Run packaging/setup.sh.")
endif()
add_library(python_grammar STATIC "${grammar}/parser.c" "${grammar}/scanner.c")
target_compile_options(python_grammar PRIVATE -w -fno-sanitize=all)
# The library does not export its allocator in every release.
target_compile_definitions(python_grammar PRIVATE ts_malloc=malloc ts_calloc=calloc ts_realloc=realloc ts_free=free)
set_target_properties(python_grammar PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

sortie_library(starters PUBLIC sortie_support PRIVATE sortie_link sortie_offers sortie_resources sortie_spec
    python_grammar PkgConfig::TomlPlusPlus PkgConfig::TreeSitter)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 compiles slower and gains nothing here: the hot loops are in LibTorch, zstd and the kernel.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# The moc of Qt 6.4 fails on <concepts> where that is the first standard header, so it is made to skip it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

option(SORTIE_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SORTIE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these inside the standard library's own string, optional and variant.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # A char is unsigned there. With this, text is compared and sorted as on x86-64, where most of the tests run.
    add_compile_options(-fsigned-char -Wno-psabi)
    set(sortie_other_cpu x86_64)
else()
    set(sortie_other_cpu aarch64)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With the base folder set, a second checkout hits the cache of the first.
    # The other settings let it cache what uses precompiled headers, without reading them anew for each file.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1 CCACHE_INODECACHE=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime "${CCACHE_PROGRAM}")
endif()

include(CheckLinkerFlag)
if(NOT SORTIE_CROSS)
    check_linker_flag(CXX -fuse-ld=mold SORTIE_HAS_MOLD)
endif()
if(SORTIE_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
add_link_options(-Wl,--as-needed)

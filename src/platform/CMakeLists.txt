sortie_library(platform PUBLIC sortie_base PRIVATE ${CMAKE_DL_LIBS})

# The agent has no Qt, so the part that needs it is a library of its own.
get_target_property(sources sortie_platform SOURCES)
list(FILTER sources EXCLUDE REGEX "/qt/[^/]*$")
set_target_properties(sortie_platform PROPERTIES SOURCES "${sources}")
if(SORTIE_CROSS)
    return()
endif()
add_library(sortie_platform_qt STATIC qt/desktop.cpp qt/desktop.h)
target_link_libraries(sortie_platform_qt PUBLIC sortie_platform Qt6::Core PRIVATE Qt6::DBus)

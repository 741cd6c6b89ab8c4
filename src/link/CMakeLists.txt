sortie_library(link HOT PUBLIC sortie_protocol sortie_support PRIVATE PkgConfig::LibSsh)
# sortie-agent is for this processor. That for another has the processor's name after its own.
set_source_files_properties(bootstrap.cpp PROPERTIES COMPILE_DEFINITIONS "SORTIE_AGENT_CPU=\"${CMAKE_SYSTEM_PROCESSOR}\"")

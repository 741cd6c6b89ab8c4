if(SORTIE_SANITIZE) # That build has one agent.
    return()
endif()
set(programs sortie)
if(TARGET sortie-agent-${sortie_other_cpu})
    list(APPEND programs sortie-agent-${sortie_other_cpu})
endif()
sortie_tests(LIBRARIES sortie_jobtestsupport Qt6::Network PROGRAMS ${programs} LABELS integration TIMEOUT 900
    WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh"
        "${CMAKE_CURRENT_SOURCE_DIR}/emulated.sh" "${SORTIE_DEPS}/${sortie_other_cpu}")

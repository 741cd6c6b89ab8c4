sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows sortie_secrets Qt6::Network PROGRAMS sortie sortie-agent
    LABELS integration WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 900)

sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows PROGRAMS sortie sortie-agent
    LABELS integration WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 900)

sortie_tests(LIBRARIES sortie_jobtestsupport sortie_mockcloud sortie_workflows PROGRAMS sortie sortie-agent
    LABELS cloud WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 1200)

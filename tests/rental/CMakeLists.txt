sortie_tests(LIBRARIES sortie_jobtestsupport sortie_mockcloud sortie_targets PROGRAMS sortie sortie-agent
    LABELS cloud WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 1200)

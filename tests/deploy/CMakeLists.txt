sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows tests_rental_helpers PROGRAMS sortie sortie-agent
    LABELS integration serving WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 900)
target_include_directories(tst_renteddeploy PRIVATE ../rental)

sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows sortie_secrets PROGRAMS sortie sortie-agent
    LABELS integration cloud WRAPPER "${CMAKE_CURRENT_SOURCE_DIR}/sandbox.sh" TIMEOUT 900)

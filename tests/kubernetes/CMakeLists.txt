sortie_tests(LIBRARIES sortie_workflows sortie_jobtestsupport PROGRAMS sortie sortie-agent
    WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh")
sortie_add_folders()

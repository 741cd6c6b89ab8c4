sortie_tests(LIBRARIES sortie_jobtestsupport sortie_workflows sortie_starters Qt6::Gui PROGRAMS sortie sortie-agent
    LABELS integration WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 1800)
set_property(TEST tst_resume APPEND PROPERTY LABELS cloud)
set_property(TEST tst_workflows APPEND PROPERTY LABELS serving)

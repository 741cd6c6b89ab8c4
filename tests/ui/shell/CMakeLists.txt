sortie_tests(
    LIBRARIES sortie_jobtestsupport sortie_mockcloud sortie_uitestsupport sortie_ui_charts sortie_ui_log sortie_ui_machines sortie_ui_manual
              sortie_ui_offers sortie_ui_results sortie_ui_shell sortie_ui_terminal sortie_ui_visit sortie_translations Qt6::DBus
    PROGRAMS sortie sortie-agent sortie-infer
    LABELS integration WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/offline.sh" TIMEOUT 1800)
add_dependencies(tst_twocopies sortie-desktop)

sortie_tests(LIBRARIES sortie_starters sortie_spec PROGRAMS sortie TIMEOUT 1800)
# A training run takes 15 s of CPU, which on a crowded machine outlasts Qt Test's own five minutes.
set_property(TEST tst_templates APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1800000)

sortie_tests(LIBRARIES sortie_targets sortie_clustertestsupport PROGRAMS sortie sortie-agent
    LABELS cluster WRAPPER "${PROJECT_SOURCE_DIR}/tests/support/cluster.sh" TIMEOUT 1800)

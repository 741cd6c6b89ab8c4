sortie_tests(LIBRARIES tests_vision_helpers PROGRAMS sortie-infer LABELS vision)

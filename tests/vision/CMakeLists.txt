sortie_tests(LIBRARIES sortie_detection sortie_vision_image PROGRAMS sortie-infer LABELS vision TIMEOUT 1800)

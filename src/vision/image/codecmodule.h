#pragma once

#include "vision/image/decoders.h"

enum class CodecOutcome { Decoded, Unreadable, TooLarge };

/// The one entry point of the module libsortie-codecs.so, which reads every format that OpenCV does.
extern "C" CodecOutcome sortieDecodeImage(const char *bytes, std::size_t size,
                                          sortie::vision::Decoded *decoded);

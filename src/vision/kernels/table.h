#pragma once

#include "vision/kernels/multiply.h"
#include "vision/kernels/windows.h"
#include "vision/kernels/winograd.h"

namespace sortie::vision::kernels::SORTIE_ISA {

inline constexpr Kernels table = {lanes,
                                  lanes == 16 ? 5 : 3,
                                  {0, rowsFor(1), rowsFor(2), rowsFor(3), rowsFor(4), rowsFor(5)},
                                  lanes == 16,
                                  multiply,
                                  finish,
                                  transformWeights,
                                  transformInput,
                                  transformOutput,
                                  depthwise,
                                  maximum};

} // namespace sortie::vision::kernels::SORTIE_ISA

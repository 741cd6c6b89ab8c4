#define SORTIE_ISA wide
#include "vision/kernels/table.h"

namespace sortie::vision::kernels {

constinit const Kernels avx512 = wide::table;

} // namespace sortie::vision::kernels

#define SORTIE_ISA narrow
#include "vision/kernels/table.h"

namespace sortie::vision::kernels {

constinit const Kernels avx2 = narrow::table;

} // namespace sortie::vision::kernels

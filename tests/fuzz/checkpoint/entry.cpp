#include "vision/checkpoint/checkpoint.h"
#include "vision/checkpoint/statedict.h"

using namespace sortie::vision;

/// Reads the bytes as a checkpoint and touches the far end of each tensor. Returns 0, as libFuzzer asks.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    try {
        Checkpoint checkpoint({reinterpret_cast<const char *>(data), size});
        const StateDict weights = stateDictIn(checkpoint.root());
        for (const auto &[name, value] : weights) {
            const StoredTensor tensor = checkpoint.tensor(value);
            std::size_t last = 0;
            for (std::size_t axis = 0; axis < tensor.sizes.size(); ++axis)
                last += (tensor.sizes[axis] - 1) * tensor.strides[axis];
            // Throws what nothing catches if the reader let a tensor reach outside its storage.
            [[maybe_unused]] const volatile char byte =
                tensor.bytes().at((last + 1) * widthOf(tensor.element) - 1);
        }
        refuseOtherNetwork(checkpoint.root(), weights);
    } catch (const Refusal &) {
        return 0;
    }
}

#include "vision/yolo/program.h"

#include <torch/csrc/jit/runtime/graph_executor.h>
#include <torch/csrc/jit/serialization/import.h>

#include <sstream>

namespace sortie::vision {
namespace {

void collect(const c10::IValue &value, std::vector<at::Tensor> &tensors)
{
    if (value.isTensor()) {
        tensors.push_back(value.toTensor().to(at::kCPU, at::kFloat));
    } else if (value.isTuple()) {
        for (const c10::IValue &element : value.toTupleRef().elements())
            collect(element, tensors);
    } else if (value.isList()) {
        for (const c10::IValue &element : value.toListRef())
            collect(element, tensors);
    }
}

/// A trace that was made on a GPU names that GPU wherever it creates a tensor.
void moveConstants(torch::jit::Block *block, at::Device device)
{
    const c10::Symbol value = c10::attr::value;
    for (torch::jit::Node *node : block->nodes()) {
        for (torch::jit::Block *inner : node->blocks())
            moveConstants(inner, device);
        if (node->kind() != c10::prim::Constant || !node->hasAttribute(value) ||
            node->kindOf(value) != torch::jit::AttributeKind::s)
            continue;
        const std::string &name = node->s(value);
        if (name == "cpu" || name.starts_with("cuda") || name.starts_with("mps"))
            node->s_(value, device.str());
    }
}

} // namespace

Program loadProgram(std::string_view bytes, at::Device device)
{
    std::istringstream stream{std::string(bytes)};
    torch::jit::Module module = torch::jit::load(stream, device);
    module.eval();
    module.to(at::kFloat);
    for (const torch::jit::Module &part : module.modules()) {
        for (const torch::jit::Method &method : part.get_methods())
            moveConstants(method.graph()->block(), device);
    }
    return [module, device](const at::Tensor &input) mutable {
        // Profiling and fusing take longer than many images, and gain nothing on convolutions.
        const torch::jit::GraphOptimizerEnabledGuard plain(false);
        std::vector<at::Tensor> tensors;
        // A trace may view its maps in ways that hold only for the layout that it was made with.
        collect(module.forward({input.to(device).contiguous()}), tensors);
        return tensors;
    };
}

} // namespace sortie::vision

#include "vision/checkpoint/statedict.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/checkpoint/storedtensor.h"

#include <algorithm>

namespace sortie::vision {
namespace {

/// Records can be shared and can form cycles, so every walk over them is paid for from an allowance.
class Finder {
public:
    StateDict find(Value value, int depth)
    {
        StateDict best;
        if (depth > 3 || !pay(value))
            return best;
        if (value["_modules"]) {
            flatten(value, "", 0, best);
            return best;
        }
        add(value, "", best);
        for (const char *key : {"model", "state_dict", "model_state_dict", "model_state", "net", "blobs"}) {
            if (StateDict inner = value[key] ? find(value[key], depth + 1) : StateDict();
                inner.size() > best.size())
                return inner;
        }
        for (const auto &[key, member] : value.entries()) {
            if (StateDict inner = find(member, depth + 1); inner.size() > best.size())
                best = std::move(inner);
        }
        return best;
    }

private:
    bool pay(Value value)
    {
        m_allowance -= 1 + std::int64_t(value.size() + value.state().size());
        return m_allowance > 0;
    }

    void add(Value dict, const std::string &prefix, StateDict &weights)
    {
        for (const auto &[key, value] : pay(dict) ? dict.entries() : std::vector<Value::Entry>()) {
            if (isTensor(value) && !key.text().empty())
                weights[prefix + std::string(key.text().substr(0, longestName))] = value;
        }
    }

    void flatten(Value module, const std::string &prefix, int depth, StateDict &weights)
    {
        if (depth > 16 || prefix.size() > longestName || !pay(module) || !pay(module["_modules"]))
            return;
        add(module["_parameters"], prefix, weights);
        add(module["_buffers"], prefix, weights);
        for (const auto &[name, child] : module["_modules"].entries())
            flatten(child, prefix + std::string(name.text().substr(0, longestName)) + ".", depth + 1,
                    weights);
    }

    static constexpr std::size_t longestName = 256;
    std::int64_t m_allowance = 1'000'000;
};

} // namespace

StateDict stateDictIn(Value root)
{
    return Finder().find(root, 0);
}

void refuseOtherNetwork(Value root, const StateDict &weights)
{
    const auto mentions = [&](std::string_view piece) {
        return std::ranges::any_of(
            weights, [&](const auto &entry) { return entry.first.find(piece) != std::string::npos; });
    };
    const Message known = " " + phrase("Sortie opens YOLO, Mask R-CNN and Faster R-CNN checkpoints.");
    if (weights.empty()) {
        const std::string_view kind = root.qualifiedName();
        refuseUnsupported((kind.empty() ? phrase("The file holds no weights.")
                                        : phrase("The file holds no weights, only a %1.", printable(kind))) +
                          known);
    }
    if (mentions("model.0.conv.") && !root["model"]["_modules"])
        refuseUnsupported(
            phrase("This is a YOLO state dict: weights without the layers that they belong to. Open the "
                   "best.pt or last.pt that the trainer wrote."));
    Message kind = phrase("an unknown network");
    if (mentions("weight_hh_l0"))
        kind = phrase("a recurrent network (an LSTM or the like)");
    else if (mentions("head.classification_head.") || mentions("head.cls_subnet."))
        kind = phrase("a one-stage detector (RetinaNet, FCOS or SSD)");
    else if (mentions("res2_0_branch2a_w"))
        kind = phrase("a network of Detectron's first, Caffe2 generation");
    else if (mentions("layer4.") && mentions("fc.weight"))
        kind = phrase("a ResNet classifier");
    else if (mentions("attention.") || mentions("attn."))
        kind = phrase("a transformer");
    refuseUnsupported(phrase("This is the state dict of %L1, with weights such as \"%2\".", kind,
                             printable(weights.begin()->first)) +
                      known);
}

} // namespace sortie::vision

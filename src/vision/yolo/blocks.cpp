#include "vision/yolo/blocks.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "vision/checkpoint/refusal.h"

#include <map>
#include <set>

namespace sortie::vision {
namespace {

const BlockKind *kindOf(const Module &module)
{
    static const auto kinds = [] {
        std::map<std::string_view, const BlockKind *> byName;
        for (const auto list : {basicKinds(), compositeKinds(), attentionKinds(), headKinds()}) {
            for (const BlockKind &kind : list) {
                for (const std::string_view name : split(kind.classes, ' '))
                    byName[name] = &kind;
            }
        }
        return byName;
    }();
    const auto found = kinds.find(module.kind());
    return found == kinds.end() ? nullptr : found->second;
}

[[noreturn]] void refuseLayers(const std::set<std::string> &names)
{
    refuseUnsupported(
        phrase("The checkpoint has layers that Sortie does not know: %L1. Export it to TorchScript "
               "with the code that trained it, and open that.",
               listOf(names)));
}

class Inventory {
public:
    void visit(const Module &module, int depth)
    {
        constexpr int deepest = 32;
        constexpr std::size_t mostEntries = 2'000'000;
        m_entries += 20 + module.bulk();
        if (depth > deepest || m_entries > mostEntries)
            throw Refusal(
                ErrorCode::TooLarge,
                phrase("The checkpoint's layers nest more than 32 deep, or number more than the limit of "
                       "about 50,000."));
        const BlockKind *kind = kindOf(module);
        if (!kind) {
            unknown.insert(module.kind());
            return;
        }
        const std::vector<std::string_view> expected = split(kind->children, ' ');
        for (const auto &[name, child] : module.children()) {
            if (kind->children == "*" || std::ranges::count(expected, name) > 0)
                visit(child, depth + 1);
            else
                unknown.insert(module.kind() + " with an added " + child.kind());
        }
    }

    std::set<std::string> unknown;

private:
    std::size_t m_entries = 0;
};

} // namespace

void checkLayers(const Module &root)
{
    Inventory inventory;
    inventory.visit(root, 0);
    if (!inventory.unknown.empty())
        refuseLayers(inventory.unknown);
}

std::vector<Block> Block::parts() const
{
    std::vector<Block> blocks;
    for (const Child &child : children())
        blocks.emplace_back(child.module, weights);
    return blocks;
}

Layer Block::layer() const
{
    const BlockKind *known = kindOf(*this);
    if (!known || !known->build)
        refuseLayers({kind()});
    return known->build(*this);
}

std::vector<Layer> Block::layers(std::string_view name) const
{
    std::vector<Layer> built;
    for (const Block &member : part(name).parts())
        built.push_back(member.layer());
    return built;
}

Pair Block::pair(std::string_view name) const
{
    const Value value = (*this)[name];
    const Pair numbers = value.is(Record::Kind::List) ? Pair{value.at(0).integer(-1), value.at(1).integer(-1)}
                                                      : Pair{value.integer(-1), value.integer(-1)};
    constexpr std::int64_t largest = 64;
    if (std::ranges::min(numbers) < 0 || std::ranges::max(numbers) > largest)
        refuseSetting(name);
    return numbers;
}

std::pair<at::Tensor, at::Tensor> halves(const Maps &maps)
{
    const at::Tensor whole = maps.joined();
    const std::int64_t half = whole.size(1) / 2;
    requireFit(half > 0 && whole.size(1) == 2 * half);
    return {whole.narrow(1, 0, half), whole.narrow(1, half, half)};
}

} // namespace sortie::vision

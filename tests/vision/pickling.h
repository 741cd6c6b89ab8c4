#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// Writes checkpoints as PyTorch does, for tests that run without it. Each function returns the opcodes that
/// leave one value on the pickle's stack.
namespace sortie::test::pickling {

using Code = std::string;
using Fields = std::map<std::string, Code>;
using Shape = std::vector<std::int64_t>;

inline const Code none = "N";
Code integer(std::int64_t value);
Code text(const std::string &value);
Code tuple(const std::vector<Code> &items);
Code dict(const Fields &fields);
/// `function` is "module.name".
Code call(const std::string &function, const std::vector<Code> &arguments);
Code module(const std::string &className, Fields attributes, const Fields &children = {});

std::string pickleOf(const Code &root);
/// With no checksums, which PyTorch allows, a test can change bytes inside.
std::string zipOf(const std::map<std::string, std::string> &members, bool hasChecksums = true);

class Archive {
public:
    /// `values` repeat until they fill the shape.
    Code tensor(const Shape &shape, const std::vector<float> &values);
    /// Any view at all of a new storage of `stored` floats.
    Code view(std::size_t stored, std::int64_t offset, const Shape &shape, const Shape &strides);
    [[nodiscard]] std::string bytes(const Code &root, bool hasChecksums = true) const;

    std::string device = "cpu";
    std::map<std::string, std::string> members;
};

/// A YOLOv5 checkpoint that sees one "cat" at 0.75, 16 wide and 64 high, in the middle of each 32-pixel cell
/// that is white. `extraChildren` go into its first layer.
Fields tinyYolo(Archive &archive, const Fields &extraChildren = {}, float gain = 1);

/// A torchvision Mask R-CNN that gives every region to the second of its two classes at 0.6, with a full
/// mask.
Fields tinyRcnn(Archive &archive);

} // namespace sortie::test::pickling

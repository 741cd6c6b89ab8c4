#include "pickling.h"

#include <cmath>
#include <zlib.h>

namespace sortie::test::pickling {
namespace {

std::string littleEndian(std::uint64_t value, int width)
{
    std::string bytes;
    for (int i = 0; i < width; ++i, value >>= 8)
        bytes += char(value & 0xff);
    return bytes;
}

Code global(const std::string &name)
{
    const std::size_t dot = name.rfind('.');
    return "c" + name.substr(0, dot) + "\n" + name.substr(dot + 1) + "\n";
}

Code integers(const Shape &numbers)
{
    std::vector<Code> items;
    for (const std::int64_t number : numbers)
        items.push_back(integer(number));
    return tuple(items);
}

Code conv2d(Archive &archive, const Shape &shape, const std::vector<float> &weights,
            const std::vector<float> &bias)
{
    return module("torch.nn.modules.conv.Conv2d",
                  {{"_parameters", dict({{"weight", archive.tensor(shape, weights)},
                                         {"bias", archive.tensor({shape[0]}, bias)}})},
                   {"stride", integers({shape[2], shape[3]})},
                   {"padding", integers({0, 0})},
                   {"dilation", integers({1, 1})},
                   {"groups", integer(1)}});
}

} // namespace

Code integer(std::int64_t value)
{
    return "\x8a\x08" + littleEndian(std::uint64_t(value), 8);
}

Code text(const std::string &value)
{
    return "X" + littleEndian(value.size(), 4) + value;
}

Code tuple(const std::vector<Code> &items)
{
    Code code = "(";
    for (const Code &item : items)
        code += item;
    return code + "t";
}

Code dict(const Fields &fields)
{
    Code code = "}(";
    for (const auto &[key, value] : fields)
        code += text(key) + value;
    return code + "u";
}

Code call(const std::string &function, const std::vector<Code> &arguments)
{
    return global(function) + tuple(arguments) + "R";
}

Code module(const std::string &className, Fields attributes, const Fields &children)
{
    attributes["_modules"] = dict(children);
    return global(className) + ")\x81" + dict(attributes) + "b";
}

std::string pickleOf(const Code &root)
{
    return "\x80\x02" + root + ".";
}

std::string zipOf(const std::map<std::string, std::string> &members, bool hasChecksums)
{
    std::string body;
    std::string directory;
    for (const auto &[name, bytes] : members) {
        const auto crc =
            hasChecksums ? crc32_z(0, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size()) : 0;
        const std::string common = std::string(10, '\0') + littleEndian(crc, 4) +
                                   littleEndian(bytes.size(), 4) + littleEndian(bytes.size(), 4) +
                                   littleEndian(name.size(), 4);
        directory += "PK\1\2" + std::string(2, '\0') + common + std::string(10, '\0') +
                     littleEndian(body.size(), 4) + name;
        body += "PK\3\4" + common + name + bytes;
    }
    return body + directory + "PK\5\6" + std::string(4, '\0') + littleEndian(members.size(), 2) +
           littleEndian(members.size(), 2) + littleEndian(directory.size(), 4) + littleEndian(body.size(), 6);
}

Code Archive::view(std::size_t stored, std::int64_t offset, const Shape &shape, const Shape &strides)
{
    const std::string key = std::to_string(members.size());
    members["archive/data/" + key].resize(stored * sizeof(float));
    const Code id = tuple({text("storage"), global("torch.FloatStorage"), text(key), text(device),
                           integer(std::int64_t(stored))});
    return call("torch._utils._rebuild_tensor_v2",
                {id + "Q", integer(offset), integers(shape), integers(strides)});
}

Code Archive::tensor(const Shape &shape, const std::vector<float> &values)
{
    Shape strides(shape.size());
    std::int64_t count = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; count *= shape[axis])
        strides[axis] = count;
    const std::string member = "archive/data/" + std::to_string(members.size());
    Code code = view(0, 0, shape, strides);
    for (std::int64_t i = 0; i < count; ++i)
        members[member].append(reinterpret_cast<const char *>(&values[i % values.size()]), sizeof(float));
    return code;
}

std::string Archive::bytes(const Code &root, bool hasChecksums) const
{
    auto all = members;
    all["archive/data.pkl"] = pickleOf(root);
    return zipOf(all, hasChecksums);
}

Fields tinyYolo(Archive &archive, const Fields &extraChildren, float gain)
{
    // The first layer averages each cell. The head's objectness is -180 at black, and 20 at white.
    Fields children = extraChildren;
    children["conv"] = conv2d(archive, {1, 3, 32, 32}, {gain / (3 * 32 * 32)}, {0});
    children["act"] = module("torch.nn.modules.activation.ReLU", {});
    const Code last =
        conv2d(archive, {7, 1, 1, 1}, {0, 0, 0, 0, 200, 0, 0}, {0, 0, 0, 0, -180, 0, std::log(3.F)});
    const Code head = module("models.yolo.Detect",
                             {{"f", tuple({integer(0)})},
                              {"nc", integer(2)},
                              {"no", integer(7)},
                              {"na", integer(1)},
                              {"stride", archive.tensor({1}, {32})},
                              {"_buffers", dict({{"anchors", archive.tensor({1, 1, 2}, {0.5F, 2})}})}},
                             {{"m", module("torch.nn.modules.container.ModuleList", {}, {{"0", last}})}});
    const Code layers =
        module("torch.nn.modules.container.Sequential", {},
               {{"0", module("models.common.Conv", {{"f", integer(-1)}}, children)}, {"1", head}});
    return {{"model", module("models.yolo.Model", {{"names", tuple({text("dog"), text("cat")})}},
                             {{"model", layers}})},
            {"opt", dict({{"imgsz", integer(128)}})}};
}

Fields tinyRcnn(Archive &archive)
{
    Fields weights;
    const auto add = [&](const std::string &name, const Shape &shape, const std::vector<float> &bias = {0}) {
        weights[name + ".weight"] = archive.tensor(shape, {0});
        weights[name + ".bias"] = archive.tensor({shape[0]}, bias);
    };
    add("backbone.body.conv1", {2, 3, 7, 7});
    for (int stage = 0; stage < 4; ++stage) {
        const std::string block = "backbone.body.layer" + std::to_string(stage + 1) + ".0.";
        add(block + "conv1", {2, 2, 3, 3});
        add(block + "conv2", {2, 2, 3, 3});
        add(block + "downsample.0", {2, 2, 1, 1});
        add("backbone.fpn.inner_blocks." + std::to_string(stage), {2, 2, 1, 1});
        add("backbone.fpn.layer_blocks." + std::to_string(stage), {2, 2, 3, 3});
    }
    add("rpn.head.conv", {2, 2, 3, 3});
    add("rpn.head.cls_logits", {3, 2, 1, 1});
    add("rpn.head.bbox_pred", {12, 2, 1, 1});
    add("roi_heads.box_head.fc6", {4, 2 * 7 * 7});
    add("roi_heads.box_predictor.cls_score", {3, 4}, {0, 0, std::log(3.F)});
    add("roi_heads.box_predictor.bbox_pred", {12, 4});
    add("roi_heads.mask_head.mask_fcn1", {2, 2, 3, 3});
    add("roi_heads.mask_predictor.conv5_mask", {2, 2, 2, 2});
    add("roi_heads.mask_predictor.mask_fcn_logits", {3, 2, 1, 1}, {-9, -9, 9});
    return weights;
}

} // namespace sortie::test::pickling

#include "vision/checkpoint/storedtensor.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"

#include <algorithm>
#include <array>

namespace sortie::vision {
namespace {

struct ElementNames {
    Element element;
    std::size_t width;
    std::string_view storage;
    std::string_view numpy;
};

constexpr std::array<ElementNames, 6> elements = {{
    {Element::Float16, 2, "HalfStorage", "f2"},
    {Element::BFloat16, 2, "BFloat16Storage", "bf2"},
    {Element::Float32, 4, "FloatStorage", "f4"},
    {Element::Float64, 8, "DoubleStorage", "f8"},
    {Element::Int32, 4, "IntStorage", "i4"},
    {Element::Int64, 8, "LongStorage", "i8"},
}};

Element elementNamed(std::string_view name)
{
    for (const ElementNames &names : elements) {
        if (name == names.storage || name == names.numpy)
            return names.element;
    }
    refuseUnsupported(
        phrase("The weights are stored as \"%1\", which Sortie cannot run. Open the checkpoint from "
               "before it was quantised.",
               printable(name)));
}

[[noreturn]] void refuseOutOfBounds()
{
    refuseDamaged(phrase("a tensor reaches outside its storage"));
}

std::vector<std::int64_t> extents(Value list)
{
    constexpr std::size_t mostDimensions = 8;
    if (!list.is(Record::Kind::List) || list.size() > mostDimensions)
        refuseDamaged(phrase("a tensor has no usable shape"));
    std::vector<std::int64_t> numbers;
    for (const Value item : list.items()) {
        numbers.push_back(item.integer(-1));
        if (numbers.back() < 0)
            refuseOutOfBounds();
    }
    return numbers;
}

std::int64_t product(std::int64_t left, std::int64_t right)
{
    std::int64_t result = 0;
    if (__builtin_mul_overflow(left, right, &result))
        refuseOutOfBounds();
    return result;
}

/// Also refuses more elements than are stored: with strides of 0, a few bytes could ask for any memory.
void checkBounds(const StoredTensor &tensor)
{
    const auto stored = static_cast<std::int64_t>(tensor.bytes().size() / widthOf(tensor.element));
    if (tensor.sizes.size() != tensor.strides.size())
        refuseDamaged(phrase("a tensor has no usable shape"));
    std::int64_t count = 1;
    std::int64_t room = stored - 1;
    for (std::size_t axis = 0; axis < tensor.sizes.size(); ++axis) {
        if (tensor.sizes[axis] == 0)
            refuseDamaged(phrase("a layer's weights are empty"));
        count = product(count, tensor.sizes[axis]);
        const std::int64_t reach = product(tensor.sizes[axis] - 1, tensor.strides[axis]);
        if (reach > room)
            refuseOutOfBounds();
        room -= reach;
    }
    if (count > stored)
        refuseOutOfBounds();
}

/// Protocol 2 has no bytes type, so Python 3 writes each byte as the character of that number.
std::string latin1Of(std::string_view utf8)
{
    std::string bytes;
    bytes.reserve(utf8.size());
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const auto leader = static_cast<unsigned char>(utf8[i]);
        if (leader < 0x80 || i + 1 == utf8.size())
            bytes += utf8[i];
        else
            bytes += static_cast<char>(leader << 6 | (utf8[++i] & 0x3f));
    }
    return bytes;
}

StoredTensor describeArray(Value shape, Value type, bool isColumnMajor, Value data)
{
    if (type.state().at(1).text() == ">")
        refuseUnsupported(
            phrase("The weights were saved on a big-endian computer. Save them again on another."));
    StoredTensor tensor{elementNamed(type.arguments().at(0).text()), extents(shape)};
    const std::size_t rank = tensor.sizes.size();
    tensor.strides.resize(rank);
    std::int64_t stride = 1;
    for (std::size_t i = 0; i < rank; ++i) {
        const std::size_t axis = isColumnMajor ? i : rank - 1 - i;
        tensor.strides[axis] = stride;
        stride = product(stride, tensor.sizes[axis]);
    }
    if (data.qualifiedName() == "_codecs.encode")
        tensor.decoded = latin1Of(data.arguments().at(0).text());
    else
        tensor.inFile = data.text();
    return tensor;
}

StoredTensor describeView(Value arguments, const std::function<std::string_view(std::string_view)> &storage)
{
    const Value id = arguments.at(0).arguments();
    StoredTensor tensor{elementNamed(id.at(1).className()), extents(arguments.at(2)),
                        extents(arguments.at(3))};
    const std::string_view bytes = storage(id.at(2).text());
    const std::int64_t start =
        product(arguments.at(1).integer(-1), static_cast<std::int64_t>(widthOf(tensor.element)));
    if (start < 0 || static_cast<std::uint64_t>(start) > bytes.size())
        refuseOutOfBounds();
    tensor.inFile = bytes.substr(start);
    return tensor;
}

Value withoutParameter(Value value)
{
    const bool isParameter = value.qualifiedName().starts_with("torch._utils._rebuild_parameter");
    return isParameter ? value.arguments().at(0) : value;
}

bool isTorchTensor(Value value)
{
    const std::string_view name = value.qualifiedName();
    return name == "torch._utils._rebuild_tensor_v2" || name == "torch._utils._rebuild_tensor";
}

} // namespace

std::size_t widthOf(Element element)
{
    return std::ranges::find(elements, element, &ElementNames::element)->width;
}

std::size_t storageWidth(std::string_view className)
{
    if (className == "ByteStorage" || className == "CharStorage" || className == "BoolStorage")
        return 1;
    return className == "ShortStorage" ? 2 : widthOf(elementNamed(className));
}

bool isTensor(Value value)
{
    const bool isArray = value.qualifiedName().starts_with("numpy.") &&
                         (value.className() == "_reconstruct" || value.className() == "_frombuffer");
    return isArray || isTorchTensor(withoutParameter(value));
}

StoredTensor describeTensor(Value value, const std::function<std::string_view(std::string_view)> &storage)
{
    if (!isTensor(value))
        refuseDamaged(phrase("a layer lacks its weights"));
    value = withoutParameter(value);
    const Value arguments = value.arguments();
    const Value state = value.state();
    StoredTensor tensor;
    if (isTorchTensor(value))
        tensor = describeView(arguments, storage);
    else if (value.className() == "_frombuffer")
        tensor =
            describeArray(arguments.at(2), arguments.at(1), arguments.at(3).text() == "F", arguments.at(0));
    else
        tensor = describeArray(state.at(1), state.at(2), state.at(3).integer() != 0, state.at(4));
    checkBounds(tensor);
    return tensor;
}

} // namespace sortie::vision

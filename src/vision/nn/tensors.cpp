#include "vision/nn/tensors.h"

#include "base/phrase.h"
#include "vision/checkpoint/checkpoint.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

namespace sortie::vision {
namespace {

at::ScalarType typeOf(Element element)
{
    constexpr std::array types = {at::kHalf, at::kBFloat16, at::kFloat, at::kDouble, at::kInt, at::kLong};
    return types.at(static_cast<std::size_t>(element));
}

template <typename Sample>
void writeRow(const Sample *in, float *out, int width, int channels, const Colours &colours)
{
    if (channels == 1) {
        for (int x = 0; x < width; ++x)
            out[x] = (float(in[x]) - colours.mean[0]) / colours.deviation[0];
        return;
    }
    const auto [mean0, mean1, mean2] = colours.mean;
    const float gain0 = 1 / colours.deviation[0];
    const float gain1 = 1 / colours.deviation[1];
    const float gain2 = 1 / colours.deviation[2];
    const int first = colours.isBgr ? 0 : 2;
    for (int x = 0; x < width; ++x, in += 3, out += 3) {
        out[0] = (float(in[first]) - mean0) * gain0;
        out[1] = (float(in[1]) - mean1) * gain1;
        out[2] = (float(in[2 - first]) - mean2) * gain2;
    }
}

} // namespace

at::Tensor Weights::read(Value value)
{
    const StoredTensor stored = m_checkpoint.tensor(value);
    const std::size_t width = widthOf(stored.element);
    std::string_view bytes = stored.bytes();
    std::string aligned;
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % width != 0) {
        std::size_t span = 1;
        for (std::size_t axis = 0; axis < stored.sizes.size(); ++axis)
            span += (stored.sizes[axis] - 1) * stored.strides[axis];
        aligned = bytes.substr(0, span * width);
        bytes = aligned;
    }
    const at::Tensor view =
        at::from_blob(const_cast<char *>(bytes.data()), stored.sizes, stored.strides, typeOf(stored.element));
    return at::empty(stored.sizes, at::kFloat).copy_(view);
}

at::Tensor Weights::parameter(Value value, std::int64_t rank)
{
    at::Tensor tensor = read(value);
    requireFit(tensor.dim() == rank);
    if (!std::isfinite(tensor.sum().item<float>()))
        throw Refusal(ErrorCode::BadInput,
                      phrase("The weights hold NaN or infinity: the training diverged. Open an earlier "
                             "checkpoint, or train with a lower learning rate."));
    m_parameterCount += tensor.numel();
    return tensor;
}

void requireFit(bool fits)
{
    if (!fits)
        refuseUnsupported(
            phrase("The checkpoint's layers do not fit together as those of its family do. It may come "
                   "from a changed copy of the trainer; export it to TorchScript there, and open that."));
}

at::Tensor emptyMaps(std::int64_t count, std::int64_t channels, std::int64_t height, std::int64_t width,
                     const at::TensorOptions &options)
{
    return at::empty({count, channels, height, width}, options, at::MemoryFormat::ChannelsLast);
}

at::Tensor viewable(const at::Tensor &maps)
{
    const std::int64_t step = maps.stride(3);
    const auto fits = [&](int axis, std::int64_t stride) {
        return maps.size(axis) == 1 || maps.stride(axis) == stride;
    };
    if (step >= maps.size(1) && fits(1, 1) && fits(2, step * maps.size(3)) &&
        fits(0, step * maps.size(3) * maps.size(2)))
        return maps;
    return emptyMaps(maps.size(0), maps.size(1), maps.size(2), maps.size(3), maps.options()).copy_(maps);
}

Cells::Cells(const at::Tensor &maps)
    : channels(maps.size(1)), height(maps.size(2)), width(maps.size(3)),
      m_maps(viewable(maps.to(at::kFloat).cpu()))
{
    step = m_maps.stride(3);
    m_first = m_maps.data_ptr<float>();
}

std::vector<float> numbersOf(const at::Tensor &tensor)
{
    const at::Tensor flat = tensor.to(at::kCPU, at::kFloat).contiguous();
    return {flat.data_ptr<float>(), flat.data_ptr<float>() + flat.numel()};
}

at::Tensor inputFrom(const cv::Mat &image, const Colours &colours, cv::Size canvas, cv::Point corner,
                     float fill)
{
    const int channels = image.channels();
    at::Tensor input = emptyMaps(1, channels, canvas.height, canvas.width);
    const std::ptrdiff_t rowSize = std::ptrdiff_t(canvas.width) * channels;
    for (int y = 0; y < canvas.height; ++y) {
        float *row = input.data_ptr<float>() + y * rowSize;
        const int source = y - corner.y;
        if (source < 0 || source >= image.rows) {
            std::fill_n(row, rowSize, fill);
            continue;
        }
        float *start = std::fill_n(row, corner.x * channels, fill);
        if (image.depth() == CV_8U)
            writeRow(image.ptr<uchar>(source), start, image.cols, channels, colours);
        else
            writeRow(image.ptr<float>(source), start, image.cols, channels, colours);
        std::fill(start + image.cols * channels, row + rowSize, fill);
    }
    return input;
}

} // namespace sortie::vision

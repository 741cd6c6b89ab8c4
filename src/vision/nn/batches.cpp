#include "vision/nn/batches.h"

#include "vision/nn/native.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/tensor.h>

namespace sortie::vision {

void forEachBatch(std::size_t count, cv::Size canvas,
                  const std::function<void(std::size_t, std::size_t, std::int64_t)> &run)
{
    // cuDNN plans each convolution anew for each shape that it meets, which takes far longer than a batch. So
    // a canvas has one size of batch, and a short one is filled up.
    constexpr int pixelsInBatch = 16 * 640 * 640;
    const auto slots = std::size_t(std::clamp(pixelsInBatch / canvas.area(), 1, 32));
    for (std::size_t first = 0; first < count; first += slots)
        run(first, std::min(slots, count - first), std::int64_t(slots));
}

at::Tensor batchFrom(std::span<const cv::Mat> images, std::int64_t slots, const Colours &colours,
                     at::Device device)
{
    // Bytes are a quarter as much to send as floats.
    const cv::Mat &like = images.front();
    const auto count = std::ssize(images);
    const at::Tensor bytes = at::empty({count, like.rows, like.cols, like.channels()},
                                       at::TensorOptions(at::kByte).pinned_memory(device.is_cuda()));
    auto *const start = bytes.data_ptr<std::uint8_t>();
    const std::int64_t step = bytes.stride(0);
    forEachImage(count, [&](std::int64_t i) {
        images[i].copyTo(cv::Mat(like.size(), like.type(), start + i * step));
    });
    const auto byChannel = [&](const std::array<float, 3> &values) {
        return at::tensor(at::ArrayRef<float>(values.data(), like.channels())).to(device);
    };
    const at::Tensor sent = bytes.to(device);
    const at::Tensor batch =
        emptyMaps(slots, like.channels(), like.rows, like.cols, sent.options().dtype(at::kFloat)).zero_();
    batch.permute({0, 2, 3, 1})
        .narrow(0, 0, count)
        .copy_(colours.isBgr ? sent : sent.flip(3))
        .sub_(byChannel(colours.mean))
        .div_(byChannel(colours.deviation));
    return batch;
}

void forEachImage(std::int64_t count, const std::function<void(std::int64_t)> &task)
{
    if (count == 1) {
        task(0);
        return;
    }
    std::vector<std::exception_ptr> failures(count);
    runInParallel(count, [&](std::int64_t i) {
        try {
            task(i);
        } catch (...) {
            failures[i] = std::current_exception();
        }
    });
    for (const std::exception_ptr &failure : failures) {
        if (failure)
            std::rethrow_exception(failure);
    }
}

} // namespace sortie::vision

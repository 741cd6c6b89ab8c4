#include "vision/yolo/letterbox.h"

#include <opencv2/imgproc.hpp>

namespace sortie::vision {
namespace {

double gainToFit(cv::Size image, cv::Size canvas)
{
    return std::min(double(canvas.width) / image.width, double(canvas.height) / image.height);
}

cv::Size times(cv::Size image, double gain)
{
    return {std::max(roundEven(image.width * gain), 1), std::max(roundEven(image.height * gain), 1)};
}

Letterbox centred(cv::Size scaled, cv::Size canvas, double gain, Dialect dialect)
{
    const cv::Size spare = canvas - scaled;
    const cv::Point corner(spare.width / 2, spare.height / 2);
    const cv::Point2f exact(float(spare.width) / 2, float(spare.height) / 2);
    return {canvas, {corner, scaled}, float(gain), dialect == Dialect::Yolov5 ? exact : cv::Point2f(corner)};
}

/// Prediction forgets how it scaled, and works the mapping out again from the two sizes.
Letterbox placed(cv::Size image, cv::Size scaled, cv::Size canvas, Dialect dialect)
{
    const double gain = gainToFit(image, canvas);
    Letterbox letterbox = centred(scaled, canvas, gain, dialect);
    if (dialect == Dialect::Yolov5)
        letterbox.offset = {float((canvas.width - image.width * gain) / 2),
                            float((canvas.height - image.height * gain) / 2)};
    return letterbox;
}

} // namespace

int roundEven(double value)
{
    return int(std::nearbyint(value));
}

Letterbox Letterbox::forPrediction(cv::Size image, int size, int stride, Dialect dialect)
{
    const cv::Size scaled = times(image, gainToFit(image, {size, size}));
    const auto padded = [stride](int side) { return (side + stride - 1) / stride * stride; };
    return placed(image, scaled, {padded(scaled.width), padded(scaled.height)}, dialect);
}

Letterbox Letterbox::forValidation(cv::Size image, int size, int stride, Dialect dialect)
{
    const double gain = gainToFit(image, {size, size});
    const auto fitted = [&](int side) { return std::min(int(std::ceil(side * gain)), size); };
    const auto padded = [&](int side) { return int(std::ceil(side * gain / stride + 0.5)) * stride; };
    const cv::Size scaled(fitted(image.width), fitted(image.height));
    Letterbox letterbox = centred(scaled, {padded(image.width), padded(image.height)},
                                  double(scaled.height) / image.height, dialect);
    letterbox.averages = dialect == Dialect::Yolov5 && gain < 1;
    return letterbox;
}

Letterbox Letterbox::onCanvas(cv::Size image, cv::Size canvas, Dialect dialect)
{
    return placed(image, times(image, gainToFit(image, canvas)), canvas, dialect);
}

cv::Mat Letterbox::scaled(const cv::Mat &image) const
{
    if (image.size() == area.size())
        return image;
    cv::Mat result;
    cv::resize(image, result, area.size(), 0, 0, averages ? cv::INTER_AREA : cv::INTER_LINEAR);
    return result;
}

detection::Box Letterbox::toImage(const detection::Box &box) const
{
    return {(box.x1 - offset.x) / gain, (box.y1 - offset.y) / gain, (box.x2 - offset.x) / gain,
            (box.y2 - offset.y) / gain};
}

} // namespace sortie::vision

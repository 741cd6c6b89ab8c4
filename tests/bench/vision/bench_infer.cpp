// Sortie's side of compare.py. For each line of input, has a warm sortie-infer go from the image's file to
// its detections, and prints how many there are.
#include "inferprocess.h"

#include <iostream>

using namespace sortie::detection;

int main(int argc, char **argv)
{
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 7) {
        std::cerr << "Usage: bench_infer SORTIE_INFER WEIGHTS IMAGE fp32|bf16 THREADS CONFIDENCE IOU\n";
        return 2;
    }
    sortie::test::InferProcess worker(arguments[0]);
    const Precision precision = arguments[3] == "bf16" ? Precision::Bf16 : Precision::Fp32;
    const auto info =
        worker.load({.path = arguments[1], .precision = precision, .threads = std::stoi(arguments[4])});
    if (!info || info->precision != precision) {
        std::cerr << (info ? info->warnings.front() : info.error().message).english() << '\n';
        return 1;
    }
    const PredictRequest request{
        .path = arguments[2], .confidence = std::stof(arguments[5]), .iou = std::stof(arguments[6])};
    for (std::string line; std::getline(std::cin, line);) {
        const auto prediction = worker.predict(request);
        if (!prediction) {
            std::cerr << prediction.error().message.english() << '\n';
            return 1;
        }
        std::cout << prediction->detections.size() << '\n' << std::flush;
    }
    return 0;
}

#include "vision/yolo/load.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/yolo/classifier.h"
#include "vision/yolo/detector.h"
#include "vision/yolo/graph.h"
#include "vision/yolo/heads.h"

#include <charconv>

namespace sortie::vision {
namespace {

/// A checkpoint with its module tree, and what the user asked for.
struct Source {
    Value root;
    Value model;
    std::vector<Block> layers;
    const detection::LoadRequest &request;
};

/// The trainers prefer the averaged weights, which are all that a last.pt has during training.
Value modelIn(Value root)
{
    for (const Value candidate : {root["ema"], root["model"], root}) {
        // A model trained on several GPUs can still be in its wrapper.
        for (const Value model : {candidate, candidate["_modules"]["module"]}) {
            if (model["_modules"]["model"]["_modules"]["0"]["f"])
                return model;
        }
    }
    return {};
}

std::int64_t trainedSize(const Source &source, std::int64_t fallback)
{
    for (const Value settings : {source.root["train_args"], source.root["opt"], source.model["args"]}) {
        const Value size = settings["imgsz"];
        const std::int64_t longer = std::max({size.integer(), size.at(0).integer(), size.at(1).integer()});
        if (longer >= 32 && longer <= 8192)
            return longer;
    }
    return fallback;
}

/// Since 8.4.142, Ultralytics predicts and validates with the one-to-many head, whatever the checkpoint says.
bool prefersNms(const Source &source)
{
    const std::string_view text = source.root["version"].text();
    const char *next = text.data();
    const char *const end = text.data() + text.size();
    std::array<int, 3> version{};
    for (int &part : version) {
        next = std::from_chars(next, end, part).ptr;
        if (next == end || *next != '.')
            break;
        ++next;
    }
    return version >= std::array{8, 4, 142};
}

bool isSingleClass(const Source &source)
{
    return std::ranges::any_of(
        std::array{source.root["train_args"], source.root["opt"], source.model["args"]},
        [](Value settings) { return settings["single_cls"].integer() != 0; });
}

Dialect dialectOf(const Source &source)
{
    return source.model.qualifiedName().starts_with("ultralytics.") ? Dialect::Ultralytics : Dialect::Yolov5;
}

/// By the blocks that each generation brought, newest first.
std::string familyOf(const Source &source)
{
    const auto uses = [&](std::string_view kind) {
        return std::ranges::count(source.layers, kind, &Block::kind) > 0;
    };
    const Value recipe = source.model["yaml"];
    if (dialectOf(source) == Dialect::Yolov5)
        return "YOLOv5";
    if (recipe["reg_max"].integer() == 1 ||
        recipe["yaml_file"].text().find("yolo26") != std::string_view::npos)
        return "YOLO26";
    constexpr std::pair<const char *, const char *> marks[] = {
        {"A2C2f", "YOLO12"},        {"C3k2", "YOLO11"}, {"v10Detect", "YOLOv10"},
        {"RepNCSPELAN4", "YOLOv9"}, {"C2f", "YOLOv8"},  {"C3", "YOLOv5u"}};
    for (const auto &[kind, family] : marks) {
        if (uses(kind))
            return family;
    }
    return "YOLO";
}

void checkTask(const Source &source)
{
    const std::string head = source.layers.back().kind();
    for (const auto &[prefix, task] : {std::pair{"Pose", fixedPhrase("a pose")},
                                       {"OBB", fixedPhrase("an oriented-box")},
                                       {"RTDETR", fixedPhrase("an RT-DETR")},
                                       {"World", fixedPhrase("a text-prompted")},
                                       {"YOLOE", fixedPhrase("a text-prompted")}}) {
        if (head.starts_with(prefix))
            refuseUnsupported(
                phrase("This is %L1 model (its head is %2). Sortie runs YOLO detection, segmentation and "
                       "classification.",
                       phrase(task), head));
    }
}

bool takesGrey(const Source &source)
{
    const Value recipe = source.model["yaml"];
    const std::int64_t channels = recipe["channels"].integer(recipe["ch"].integer(3));
    if (channels != 1 && channels != 3)
        refuseUnsupported(phrase(
            "The model takes images of %1 channels. Sortie runs those that take colour or grey.", channels));
    return channels == 1;
}

/// A classifier carries the steps that prepare its images.
void readTransforms(const Source &source, Weights &weights, ClassifierSetup &setup)
{
    const auto triple = [&](Value value) {
        std::vector<float> numbers =
            value.is(Record::Kind::List) ? std::vector<float>() : numbersOf(weights.read(value));
        for (const Value item : value.items())
            numbers.push_back(float(item.real()));
        requireFit(numbers.size() == 3);
        return std::array{255 * numbers[0], 255 * numbers[1], 255 * numbers[2]};
    };
    const Value steps = source.model["transforms"]["transforms"];
    if (steps.at(0).className() == "CenterCrop")
        setup.dialect = Dialect::Yolov5;
    for (const Value step : steps.items()) {
        if (step.className() == "Normalize")
            setup.colours = {triple(step["mean"]), triple(step["std"])};
    }
}

std::unique_ptr<Model> loadClassifier(const Source &source, detection::ModelInfo info)
{
    const Block &head = source.layers.back();
    const Convolution last = denseOf(head.part("linear"));
    ClassifierSetup setup{.dialect = dialectOf(source), .batchDevice = head.weights.runtime().device};
    setup.network = [graph = Graph(source.layers),
                     layer = chain({head.layer("conv"), head.layer("pool"), last}),
                     runtime = head.weights.runtime()](const at::Tensor &input) {
        return layer(concatenated(graph.run(input.to(runtime.device))))
            .joined()
            .flatten(1)
            .softmax(1, at::kFloat);
    };
    if (setup.dialect == Dialect::Yolov5)
        setup.colours = imageNetColours;
    info.parameters = head.weights.parameterCount();
    readTransforms(source, head.weights, setup);
    assignNames(info, last.outputs(), namesIn(source.model["names"], last.outputs()), source.request.names);
    assignSize(info, trainedSize(source, 224), source.request.size, 32);
    return makeClassifier(std::move(info), std::move(setup));
}

std::unique_ptr<Model> loadDetector(const Source &source, detection::ModelInfo info)
{
    const Weights &weights = source.layers.back().weights;
    const Head head = headOf(source.layers.back(), prefersNms(source));
    DetectorSetup setup{.dialect = head.hasAnchors ? Dialect::Yolov5 : Dialect::Ultralytics,
                        .stride = std::max(head.largestStride, 32),
                        .isGrey = takesGrey(source),
                        .batchDevice = weights.runtime().device};
    setup.network = [graph = Graph(source.layers), find = head.find,
                     runtime = weights.runtime()](const at::Tensor &input, const Wanted &wanted) {
        return find(graph.run(input.to(runtime.device)), wanted);
    };
    info.task = head.segments ? detection::Task::Segment : detection::Task::Detect;
    info.usesNms = !head.isEndToEnd;
    info.isSingleClass = isSingleClass(source);
    info.parameters = weights.parameterCount();
    assignNames(info, head.classCount, namesIn(source.model["names"], head.classCount), source.request.names);
    assignSize(info, trainedSize(source, 640), source.request.size, setup.stride);
    return makeDetector(std::move(info), std::move(setup));
}

} // namespace

std::unique_ptr<Model> loadYolo(Value root, Weights &weights, const detection::LoadRequest &request,
                                detection::ModelInfo info)
{
    const Value model = modelIn(root);
    if (!model)
        return nullptr;
    const Block tree(Module(model).child("model"), weights);
    const Source source{root, model, tree.parts(), request};
    requireFit(!source.layers.empty());
    checkTask(source);
    checkLayers(tree);
    info.family = familyOf(source);
    const bool classifies = source.layers.back().kind() == "Classify";
    return classifies ? loadClassifier(source, std::move(info)) : loadDetector(source, std::move(info));
}

} // namespace sortie::vision

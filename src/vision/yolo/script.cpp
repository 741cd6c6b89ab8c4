#include "vision/yolo/script.h"

#include "base/phrase.h"
#include "vision/checkpoint/checkpoint.h"
#include "vision/yolo/classifier.h"
#include "vision/yolo/detector.h"
#include "vision/yolo/program.h"

#include <nlohmann/json.hpp>

namespace sortie::vision {
namespace {

using Json = nlohmann::json;

/// What the exporter wrote beside the program.
struct Export {
    Dialect dialect = Dialect::Ultralytics;
    std::string task;
    cv::Size input;
    std::int64_t batch = 1;
    std::int64_t channels = 3;
    std::vector<std::string> names;
    bool listsObjects = false; ///< Its answer is a list of the best objects, not a score for each cell.
    std::int64_t listLength = 0;
};

Export describedBy(const Json &config)
{
    Export found;
    if (config.contains("shape")) {
        const auto shape = config.at("shape").get<std::array<int, 4>>();
        found = {Dialect::Yolov5, "", {shape[3], shape[2]}, shape[0], shape[1]};
    } else {
        const auto size = config.at("imgsz").get<std::array<int, 2>>();
        found = {Dialect::Ultralytics,
                 config.value("task", "detect"),
                 {size[1], size[0]},
                 config.value("batch", 1),
                 config.value("channels", 3)};
        found.listsObjects = config.value("end2end", false) || config.value("/args/nms"_json_pointer, false);
    }
    const Json &names = config.at("names");
    for (std::size_t id = 0; id < names.size(); ++id) {
        const Json &name = names.is_array() ? names.at(id) : names.at(std::to_string(id));
        found.names.push_back(name.is_string() ? name.get<std::string>()
                                               : std::to_string(name.get<std::int64_t>()));
    }
    requireFit(std::min(found.input.width, found.input.height) >= 16 && found.batch >= 1 &&
               found.batch <= 256 && (found.channels == 1 || found.channels == 3) && !found.names.empty());
    return found;
}

Export exportIn(Checkpoint &checkpoint)
{
    if (checkpoint.attachment("data.pkl").find("torchvision.models.detection") != std::string_view::npos)
        refuseUnsupported(
            phrase("This is a scripted torchvision detector, which needs operators that LibTorch lacks. "
                   "Save its state dict, with torch.save(model.state_dict(), path), and open that."));
    try {
        return describedBy(Json::parse(checkpoint.attachment("extra/config.txt")));
    } catch (const Json::exception &) {
        refuseUnsupported(
            phrase("This is a TorchScript program, but not one that YOLO's exporter described. Open the "
                   "trainer's checkpoint, or export it with format=torchscript."));
    }
}

/// Rows of a box's corners, its score, its class and the coefficients of its mask.
void readObjects(std::span<const float> row, std::size_t classCount, const Wanted &wanted, Findings &findings)
{
    if (!(row[4] > wanted.confidence && row[5] >= 0 && row[5] < float(classCount)))
        return;
    findings.scores.push_back({row[4], int(row[5]), findings.boxes.size()});
    findings.boxes.push_back({row[0], row[1], row[2], row[3]});
    findings.coefficients.insert(findings.coefficients.end(), row.begin() + 6, row.end());
}

/// Rows of a box's centre and size, YOLOv5's objectness, a score for each class and the coefficients.
void readCell(std::span<const float> row, const Export &source, const Wanted &wanted, Findings &findings)
{
    const bool hasObjectness = source.dialect == Dialect::Yolov5;
    const auto rest = row.subspan(hasObjectness ? 5 : 4);
    const auto score = [object = hasObjectness ? row[4] : 1](float share) { return object * share; };
    if (!findings.addScores(rest.first(source.names.size()), wanted.confidence, score, wanted,
                            findings.boxes.size()))
        return;
    findings.boxes.push_back(boxAround(row[0], row[1], row[2], row[3]));
    std::ranges::copy(rest.subspan(source.names.size()), std::back_inserter(findings.coefficients));
}

Findings findingsIn(const std::vector<at::Tensor> &outputs, const Export &source, const Wanted &wanted)
{
    Findings findings;
    requireFit(!outputs.empty() && outputs[0].dim() == 3);
    const bool isByCell = source.listsObjects || source.dialect == Dialect::Yolov5;
    const at::Tensor rows = (isByCell ? outputs[0][0] : outputs[0][0].t()).contiguous();
    if (outputs.size() > 1 && outputs[1].dim() == 4)
        findings.prototypes = outputs[1].narrow(0, 0, 1);
    const auto width = std::size_t(rows.size(1));
    const std::size_t plain = source.listsObjects ? 6 : (isByCell ? 5 : 4) + source.names.size();
    requireFit(width == plain + (findings.prototypes.defined() ? findings.prototypes.size(1) : 0));
    for (std::int64_t i = 0; i < rows.size(0); ++i) {
        const std::span<const float> row(rows.data_ptr<float>() + i * width, width);
        if (source.listsObjects)
            readObjects(row, source.names.size(), wanted, findings);
        else
            readCell(row, source, wanted, findings);
    }
    return findings;
}

/// YOLOv5's exporter does not name the task, and the first releases with YOLOv10 did not mark its answer as a
/// list. A trial tells.
void learnFromTrial(const Program &program, Export &source)
{
    const auto outputs =
        program(emptyMaps(1, source.channels, source.input.height, source.input.width).zero_());
    requireFit(!outputs.empty());
    const bool segments = outputs.size() > 1 && outputs[1].dim() == 4;
    source.task = outputs[0].dim() == 2 ? "classify" : segments ? "segment" : "detect";
    if (source.task == "detect" && source.dialect == Dialect::Ultralytics && outputs[0].size(-1) == 6)
        source.listsObjects = true;
    if (source.listsObjects && outputs[0].dim() == 3)
        source.listLength = outputs[0].size(1);
}

} // namespace

std::unique_ptr<Model> loadScript(Checkpoint &checkpoint, std::string_view bytes, const Runtime &runtime,
                                  const detection::LoadRequest &request, detection::ModelInfo info)
{
    Export source = exportIn(checkpoint);
    if (!source.task.empty() && source.task != "detect" && source.task != "segment" &&
        source.task != "classify")
        refuseUnsupported(phrase("This export's task is \"%1\". Sortie runs YOLO detection, segmentation and "
                                 "classification.",
                                 printable(source.task)));
    if (!request.allowPrograms)
        throw Refusal(
            ErrorCode::NeedsConsent,
            phrase("This is a TorchScript file: a program, which can do whatever you can. Run it only "
                   "if you trust where it came from."));
    const int size = std::max(source.input.width, source.input.height);
    assignSize(info, size, 0, 1);
    assignNames(info, source.names.size(), source.names, request.names);
    info.family = source.dialect == Dialect::Yolov5 ? "YOLOv5 (TorchScript)" : "YOLO (TorchScript)";
    info.sizeIsFixed = true;
    if (request.size != 0 && request.size != size)
        info.warnings.push_back(phrase("This export takes only the input size %1.", size));
    if (std::exchange(info.precision, detection::Precision::Fp32) != detection::Precision::Fp32)
        info.warnings.emplace_back(phrase("A TorchScript export runs in fp32."));

    const Program program = [loaded = loadProgram(bytes, runtime.device),
                             batch = source.batch](const at::Tensor &input) {
        return loaded(input.expand({batch, -1, -1, -1}));
    };
    learnFromTrial(program, source);
    if (source.task == "classify") {
        const bool isYolov5 = source.dialect == Dialect::Yolov5;
        const auto network = [program, isYolov5](const at::Tensor &input) {
            const at::Tensor scores = program(input).at(0).narrow(0, 0, 1);
            return isYolov5 ? scores.softmax(1) : scores;
        };
        return makeClassifier(std::move(info),
                              {network, source.dialect, isYolov5 ? imageNetColours : Colours()});
    }
    info.task = source.task == "segment" ? detection::Task::Segment : detection::Task::Detect;
    info.usesNms = !source.listsObjects;
    // An export has no training settings, but the trainers give the one class of single_cls this name.
    info.isSingleClass = source.names == std::vector<std::string>{"item"};
    info.maxDetectionsIsFixed = source.listLength > 0 && source.listLength <= info.maxDetections;
    if (info.maxDetectionsIsFixed)
        info.maxDetections = int(source.listLength);
    const auto network = [program, source](const at::Tensor &input, const Wanted &wanted) {
        return std::vector{findingsIn(program(input), source, wanted)};
    };
    return makeDetector(std::move(info), {network, source.dialect, 32, source.input, source.channels == 1});
}

} // namespace sortie::vision

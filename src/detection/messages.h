#pragma once

#include "detection/detection.h"

#include <variant>

/// What a client and sortie-infer say to each other. The worker, started with no arguments, reads requests
/// from standard input and answers each, in order, with one reply on standard output. A request that fails is
/// answered with an Error, and the worker goes on; it exits at the end of its input. A client cancels by
/// killing it.
namespace sortie::detection {

/// Answered with ModelInfo. Replaces the model that was loaded before.
struct LoadRequest {
    std::string path;
    int size = 0; ///< 0 for the checkpoint's own, else the family's default.
    std::vector<std::string>
        names; ///< Replace the file's. Where class 0 is the background, they may omit it.
    Precision precision = Precision::Fp32;
    int threads = 0;            ///< 0 lets the worker choose.
    bool allowPrograms = false; ///< Without it, TorchScript is refused with ErrorCode::NeedsConsent.
    int maxDetections = 0;      ///< For each image; 0 for the family's usual limit.
};

/// A classifier answers all but the first with its top five, whatever the thresholds.
enum class Output : std::uint8_t {
    /// Only decodes the image. Needs no model.
    Nothing,
    /// What the trainer's own prediction gives: suppressed, clipped, best first, with masks.
    Final,
    /// All that scores above `confidence`, before suppression, for select(). Boxes are not clipped unless the
    /// trainer clips before it suppresses. Those that survive at `iou` have masks; the others have them where
    /// that is cheap.
    Candidates,
    /// Like Final, but as the trainer validates: for YOLO, the validation loader's resizing, half a stride of
    /// extra padding, and every class of a box that scores above `confidence` instead of only the best.
    Validation,
};

/// Answered with Prediction.
struct PredictRequest {
    std::string path;  ///< The image's file; with `bytes`, only its name in messages.
    std::string bytes; ///< An encoded image, such as a pasted one.
    Output output = Output::Final;
    float confidence = usualConfidence;
    float iou = 0.45F;
    bool masks = true; ///< Off saves the time that they take.
    /// If not 0, the reply has the pixels that the model saw, shrunk if need be to this longer side.
    int pixelsSide = 0;
    /// If not 0, faint detections are left out once there are this many. Validation finds thousands of them.
    int faintLimit = 0;
};

/// Answered with a Prediction or an Error for each image, in order. They are those that single requests would
/// get, but on a GPU the images are decoded ahead and run in batches.
struct PredictManyRequest {
    std::vector<PredictRequest> images;
    bool batchesOnCpu = false; ///< It gains nothing there, but lets the batches be tested without a GPU.
};

/// Blue, green and red bytes, row by row with no padding.
struct Pixels {
    int width = 0;
    int height = 0;
    std::string bgr;
};

struct Prediction {
    int width = 0; ///< Of the whole image, after its EXIF rotation.
    int height = 0;
    Detections detections;
    Pixels pixels;
    Message conversion;     ///< How the image was made 8-bit colour, if it was not: "16-bit, cut to 8 bits".
    float milliseconds = 0; ///< From the decoded image to the detections.
    float bestCut = 0;      ///< The best score that a limit left out; 0 if none did.
};

/// Answered with Explanation, after any number of WorkDone: integrated gradients for a classifier, and
/// occlusion for any other model.
struct ExplainRequest {
    std::string path; ///< As in PredictRequest.
    std::string bytes;
    Detections
        targets;   ///< What the model found. For a classifier, the class of the first is all that counts.
    int steps = 0; ///< How many gradients to integrate; 0 for the usual number.
    int grid = 0;  ///< How many patches across and down cover a target; 0 for the usual number.
};

struct WorkDone {
    int done = 0;
    int total = 0;
};

/// How much each place of an image speaks for the targets, or below zero, against them.
struct Explanation {
    Box area; ///< The part of the image that the map lies on.
    int columns = 0;
    int rows = 0;
    /// Row by row. Integrated gradients add up to about `score - baselineScore`. Occlusion gives the share of
    /// the score that is lost when the place is covered.
    std::vector<float> values;
    float score = 0;
    float baselineScore = 0; ///< A classifier's, for an input of zeros.
};

using Request = std::variant<LoadRequest, PredictRequest, ExplainRequest, PredictManyRequest>;
using Reply = std::variant<Error, ModelInfo, Prediction, WorkDone, Explanation>;

std::string encode(const Request &request);
std::string encode(const Reply &reply);
Result<Request> decodeRequest(std::string_view bytes);
Result<Reply> decodeReply(std::string_view bytes);

/// These block. A message travels as frames of at most 16 MB. The end of the stream is
/// ErrorCode::Disconnected.
Result<void> sendRequest(int fd, const Request &request);
Result<void> sendReply(int fd, const Reply &reply);
Result<Request> receiveRequest(int fd);
Result<Reply> receiveReply(int fd);

} // namespace sortie::detection

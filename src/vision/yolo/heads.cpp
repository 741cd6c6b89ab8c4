#include "vision/yolo/heads.h"

#include "vision/nn/batches.h"

namespace sortie::vision {
namespace {

using Prototypes = std::function<Maps(const std::vector<Maps> &)>;

/// A little below the logit of `confidence`, so that rounding never loses a box.
float floorOf(float confidence)
{
    return confidence > 0 ? std::log(confidence / std::max(1 - confidence, 1e-6F)) - 0.01F : -INFINITY;
}

Cells cellsOf(const Maps &maps, const Wanted &wanted)
{
    return Cells(maps.joined().narrow(0, 0, wanted.images));
}

std::vector<float> stridesOf(const Block &head)
{
    std::vector<float> strides = numbersOf(head.weights.read(head["stride"]));
    if (!std::ranges::all_of(strides, [](float stride) { return stride >= 1 && stride <= 256; }))
        head.refuseSetting("stride");
    return strides;
}

Prototypes prototypesOf(const Block &proto)
{
    if (proto.kind() != "Proto26")
        return [layer = proto.layer()](const std::vector<Maps> &levels) { return layer(levels.front()); };
    // YOLO26 first adds the coarser levels to the finest.
    const Layer body = chain({proto.layer("feat_fuse"), proto.layer("cv1"), proto.layer("upsample"),
                              proto.layer("cv2"), proto.layer("cv3")});
    return [refine = proto.layers("feat_refine"), body](const std::vector<Maps> &levels) {
        requireFit(refine.size() < levels.size());
        at::Tensor sum = levels.front().joined();
        for (std::size_t i = 0; i < refine.size(); ++i)
            sum = sum.add(resizeNearest(refine[i](levels[i + 1]).joined(), sizeOf(sum)));
        return body(sum);
    };
}

/// YOLOv5's head: each cell adjusts a few anchor boxes, and says whether each holds an object.
class AnchorHead {
public:
    AnchorHead(const Block &head, std::int64_t classCount)
        : m_levels(head.layers("m")), m_strides(stridesOf(head)),
          m_anchors(numbersOf(head.weights.read(head["anchors"]))), m_anchorCount(head.count("na")),
          m_classCount(classCount), m_maskWidth(head.has("proto") ? head.count("nm") : 0)
    {
        requireFit(m_strides.size() == m_levels.size() &&
                   m_anchors.size() == m_levels.size() * m_anchorCount * 2);
        if (head["no"].integer() != width())
            head.refuseSetting("no");
    }

    std::vector<Findings> operator()(const std::vector<Maps> &inputs, const Wanted &wanted) const
    {
        requireFit(inputs.size() == m_levels.size());
        std::vector<Findings> findings(wanted.images);
        for (std::size_t level = 0; level < inputs.size(); ++level) {
            const Cells cells = cellsOf(m_levels[level](inputs[level]), wanted);
            forEachImage(wanted.images,
                         [&](std::int64_t image) { decode(cells, image, level, wanted, findings[image]); });
        }
        return findings;
    }

private:
    [[nodiscard]] std::int64_t width() const { return 5 + m_classCount + m_maskWidth; }

    void decode(const Cells &cells, std::int64_t image, std::size_t level, const Wanted &wanted,
                Findings &findings) const
    {
        requireFit(cells.channels == m_anchorCount * width());
        const float floor = floorOf(wanted.confidence);
        const float stride = m_strides[level];
        for (std::int64_t i = 0; i < cells.count() * m_anchorCount; ++i) {
            const float *raw = cells[image * cells.count() + i / m_anchorCount] + i % m_anchorCount * width();
            if (raw[4] <= floor)
                continue;
            const auto score = [object = sigmoid(raw[4])](float logit) { return object * sigmoid(logit); };
            const std::span classes(raw + 5, m_classCount);
            if (!findings.addScores(classes, floor, score, wanted, findings.boxes.size()))
                continue;
            const auto [row, column] = std::div(i / m_anchorCount, cells.width);
            const float *anchor = &m_anchors[(level * m_anchorCount + i % m_anchorCount) * 2];
            const auto centre = [&](float logit, std::int64_t cell) {
                return (2 * sigmoid(logit) - 0.5F + float(cell)) * stride;
            };
            const auto extent = [&](float logit, float usual) {
                return 4 * sigmoid(logit) * sigmoid(logit) * usual * stride;
            };
            findings.boxes.push_back(boxAround(centre(raw[0], column), centre(raw[1], row),
                                               extent(raw[2], anchor[0]), extent(raw[3], anchor[1])));
            findings.coefficients.insert(findings.coefficients.end(), raw + 5 + m_classCount, raw + width());
        }
    }

    std::vector<Layer> m_levels;
    std::vector<float> m_strides;
    std::vector<float> m_anchors;
    std::int64_t m_anchorCount;
    std::int64_t m_classCount;
    std::int64_t m_maskWidth;
};

/// The mean of a distribution over whole numbers of cells. A single value is the distance itself.
float distanceFrom(std::span<const float> logits)
{
    if (logits.size() == 1)
        return logits.front();
    const float highest = std::ranges::max(logits);
    float total = 0;
    float moment = 0;
    for (std::size_t bin = 0; bin < logits.size(); ++bin) {
        const float weight = std::exp(logits[bin] - highest);
        total += weight;
        moment += weight * float(bin);
    }
    return moment / total;
}

/// The head since YOLOv8: one branch scores each cell, another gives its distances to a box's four sides.
class AnchorFreeHead {
public:
    AnchorFreeHead(const Block &head, std::int64_t classCount, const std::string &prefix)
        : m_boxes(head.layers(prefix + "cv2")), m_classes(head.layers(prefix + "cv3")),
          m_strides(stridesOf(head)), m_classCount(classCount), m_bins(head.count("reg_max"))
    {
        if (head.has("proto"))
            m_masks = head.layers(prefix + "cv4");
        requireFit(m_bins > 0 && m_boxes.size() == m_strides.size() && m_classes.size() == m_strides.size() &&
                   (m_masks.empty() || m_masks.size() == m_strides.size()));
    }

    std::vector<Findings> operator()(const std::vector<Maps> &inputs, const Wanted &wanted) const
    {
        requireFit(inputs.size() == m_strides.size());
        std::vector<Findings> findings(wanted.images);
        for (std::size_t level = 0; level < inputs.size(); ++level) {
            const at::Tensor maps = inputs[level].joined();
            const auto run = [&](const Layer &branch) {
                Cells all = cellsOf(branch(maps), wanted);
                requireFit(Pair{all.height, all.width} == sizeOf(maps));
                return all;
            };
            const Cells logits = run(m_classes[level]);
            std::vector<std::vector<std::int64_t>> cells(wanted.images);
            forEachImage(wanted.images, [&](std::int64_t image) {
                cells[image] = score(logits, image, wanted, findings[image]);
            });
            if (std::ranges::all_of(cells, [](const auto &some) { return some.empty(); }))
                continue;
            const Cells boxes = run(m_boxes[level]);
            const auto masks =
                wanted.masks && !m_masks.empty() ? std::optional(run(m_masks[level])) : std::nullopt;
            forEachImage(wanted.images, [&](std::int64_t image) {
                addBoxes(valuesAt(boxes, image, cells[image]), cells[image], boxes.width, m_strides[level],
                         findings[image]);
                if (masks)
                    std::ranges::copy(valuesAt(*masks, image, cells[image]),
                                      std::back_inserter(findings[image].coefficients));
            });
        }
        return findings;
    }

private:
    static std::vector<float> valuesAt(const Cells &all, std::int64_t image,
                                       const std::vector<std::int64_t> &cells)
    {
        std::vector<float> values;
        for (const std::int64_t cell : cells) {
            const float *first = all[image * all.count() + cell];
            values.insert(values.end(), first, first + all.channels);
        }
        return values;
    }

    /// Returns the cells that have a wanted class.
    std::vector<std::int64_t> score(const Cells &logits, std::int64_t image, const Wanted &wanted,
                                    Findings &findings) const
    {
        requireFit(logits.channels == m_classCount);
        const float floor = floorOf(wanted.confidence);
        std::vector<std::int64_t> cells;
        for (std::int64_t cell = 0; cell < logits.count(); ++cell) {
            if (findings.addScores({logits[image * logits.count() + cell], std::size_t(m_classCount)}, floor,
                                   sigmoid, wanted, findings.boxes.size() + cells.size()))
                cells.push_back(cell);
        }
        return cells;
    }

    void addBoxes(std::span<const float> raw, const std::vector<std::int64_t> &cells, std::int64_t columns,
                  float stride, Findings &findings) const
    {
        requireFit(raw.size() == cells.size() * 4 * m_bins);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto side = [&](int which) {
                return distanceFrom(raw.subspan((4 * i + which) * m_bins, m_bins));
            };
            const auto [row, column] = std::div(cells[i], columns);
            const float x = float(column) + 0.5F;
            const float y = float(row) + 0.5F;
            findings.boxes.push_back({(x - side(0)) * stride, (y - side(1)) * stride, (x + side(2)) * stride,
                                      (y + side(3)) * stride});
        }
    }

    std::vector<Layer> m_boxes;
    std::vector<Layer> m_classes;
    std::vector<Layer> m_masks;
    std::vector<float> m_strides;
    std::int64_t m_classCount;
    std::int64_t m_bins;
};

constexpr BlockKind kinds[] = {
    {"Detect v10Detect", "m cv2 cv3 dfl one2one_cv2 one2one_cv3", nullptr},
    {"Segment Segment26", "m cv2 cv3 cv4 dfl proto one2one_cv2 one2one_cv3 one2one_cv4", nullptr},
    {"Proto26", "cv1 upsample cv2 cv3 feat_refine feat_fuse semseg", nullptr},
    {"Classify", "conv pool drop linear", nullptr},
    {"DFL", "conv", nullptr},
};

} // namespace

std::span<const BlockKind> headKinds()
{
    return kinds;
}

Head headOf(const Block &block, bool prefersNms)
{
    Head head{
        .classCount = block["nc"].integer(), .segments = block.has("proto"), .hasAnchors = block.has("m")};
    if (head.classCount < 1 || head.classCount > 1'000'000)
        block.refuseSetting("nc");
    head.largestStride = int(std::ranges::max(stridesOf(block)));
    head.isEndToEnd =
        block.has("one2one_cv2") && ((!prefersNms && block["_end2end"].integer(1) != 0) || !block.has("cv2"));
    if (head.hasAnchors)
        head.find = AnchorHead(block, head.classCount);
    else
        head.find = AnchorFreeHead(block, head.classCount, head.isEndToEnd ? "one2one_" : "");
    if (head.segments) {
        head.find = [boxes = head.find, prototypes = prototypesOf(block.part("proto"))](
                        const std::vector<Maps> &inputs, const Wanted &wanted) {
            std::vector<Findings> findings = boxes(inputs, wanted);
            if (!wanted.masks ||
                std::ranges::all_of(findings, [](const Findings &found) { return found.boxes.empty(); }))
                return findings;
            const at::Tensor all =
                prototypes(inputs).joined().narrow(0, 0, wanted.images).to(at::kFloat).cpu();
            for (std::int64_t image = 0; image < wanted.images; ++image)
                findings[image].prototypes = all.narrow(0, image, 1);
            return findings;
        };
    }
    return head;
}

} // namespace sortie::vision

#include "agreement.h"

#include "testsupport.h"

#include <QJsonArray>

#include <cmath>

namespace sortie::test {
namespace {

using namespace detection;

Detections detectionsIn(const QJsonArray &list, int width, int height)
{
    Detections detections;
    for (const auto &item : list) {
        const QJsonValue entry = item;
        const auto side = [&](int i) { return float(entry["box"][i].toDouble()); };
        Detection &found = detections.emplace_back(Detection{
            entry["class"].toInt(), float(entry["score"].toDouble()), {side(0), side(1), side(2), side(3)}});
        if (entry["mask"].isString())
            found.mask = *fromCocoCounts(entry["mask"].toString().toStdString(), width, height);
    }
    return detections;
}

float distance(const Box &a, const Box &b)
{
    return std::max(
        {std::abs(a.x1 - b.x1), std::abs(a.y1 - b.y1), std::abs(a.x2 - b.x2), std::abs(a.y2 - b.y2)});
}

double maskAgreement(const Mask &ours, const Mask &theirs)
{
    return ours == theirs || (!ours.isNull() && ours.area() + theirs.area() == 0) ? 1 : iouOf(ours, theirs);
}

QString describe(const Detection &found)
{
    return QString::asprintf("class %d at %.4f [%.1f %.1f %.1f %.1f]", found.classId, found.score,
                             found.box.x1, found.box.y1, found.box.x2, found.box.y2);
}

void compareImage(const QString &name, Detections ours, const Detections &theirs, float confidence,
                  const Tolerance &tolerance, Agreement &agreement)
{
    for (const Detection &wanted : theirs) {
        const auto misfit = [&](const Detection &found) {
            return found.classId != wanted.classId
                       ? INFINITY
                       : std::max(distance(found.box, wanted.box) / tolerance.pixels,
                                  std::abs(found.score - wanted.score) / tolerance.score);
        };
        const auto nearest = std::ranges::min_element(ours, {}, misfit);
        if (nearest == ours.end() || misfit(*nearest) > 1) {
            if (wanted.score > confidence + tolerance.score)
                agreement.faults << name + " lacks " + describe(wanted);
            continue;
        }
        ++agreement.matched;
        agreement.worstPixels = std::max(agreement.worstPixels, distance(nearest->box, wanted.box));
        agreement.worstScore = std::max(agreement.worstScore, std::abs(nearest->score - wanted.score));
        if (!wanted.mask.isNull()) {
            const double iou = maskAgreement(nearest->mask, wanted.mask);
            agreement.masks += wanted.mask.area() > 0;
            agreement.worstMaskIou = std::min(agreement.worstMaskIou, iou);
            if (iou <= tolerance.maskIou)
                agreement.faults
                    << QString("%1: mask IoU %2 for %3").arg(name).arg(iou).arg(describe(wanted));
        }
        ours.erase(nearest);
    }
    for (const Detection &extra : ours) {
        if (extra.score > confidence + tolerance.score)
            agreement.faults << name + " adds " + describe(extra);
    }
}

} // namespace

std::string inferProgram()
{
    return buildPath("bin/sortie-infer").toStdString();
}

QByteArray Agreement::summary() const
{
    const QString worst =
        QString::asprintf("%d matched (%d masks); worst: %.3f px, score %.5f, mask IoU %.4f", matched, masks,
                          worstPixels, worstScore, worstMaskIou);
    return (QStringList{worst} + faults.mid(0, 8)).join('\n').toUtf8();
}

Agreement compareWithTrainer(InferProcess &worker, const QString &folder, const QJsonObject &expected,
                             PredictRequest request, const Tolerance &tolerance)
{
    Agreement agreement;
    for (const QString &name : expected.keys()) {
        request.path = (folder + "/" + name).toStdString();
        const Result<Prediction> ours = worker.predict(request);
        if (!ours) {
            agreement.faults << name + ": " + QString::fromStdString(failureOf(ours));
            continue;
        }
        compareImage(name, ours->detections,
                     detectionsIn(expected[name].toArray(), ours->width, ours->height), request.confidence,
                     tolerance, agreement);
    }
    return agreement;
}

} // namespace sortie::test

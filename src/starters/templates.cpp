#include "starters/templates.h"

#include "platform/files.h"
#include "spec/yaml/emit.h"
#include "starters/folderfacts.h"
#include "starters/inventory.h"
#include "support/paths.h"
#include "support/text.h"

#include <QDirIterator>
#include <QMap>
#include <QRegularExpression>

namespace sortie::starters {

namespace {

constexpr auto specName = "sortie.yml";

struct Plan {
    QMap<QString, QByteArray> files; ///< Apart from the spec.
    QString spec;

    [[nodiscard]] QStringList names() const { return files.keys() << specName; }
};

/// Also "Ultralytics-YOLO" and "mask_rcnn", since the dialog shows titles and people type from memory.
Result<Template> findTemplate(const QString &name)
{
    static const QRegularExpression punctuation(R"([\s_-])");
    const auto folded = [](const QString &text) { return text.toLower().remove(punctuation); };
    QStringList names;
    for (const Template &candidate : templates()) {
        if (folded(name) == folded(candidate.name) || folded(name) == folded(candidate.title))
            return candidate;
        names.append(candidate.name);
    }
    return makeError(ErrorCode::BadInput,
                     Tr::tr("There is no template \"%1\". Choose one of: %2.").arg(name, names.join(", ")));
}

QByteArray contentsOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString withProjectName(QString spec, const QString &name)
{
    static const QRegularExpression oldName(R"(^project: \{name: ([^,}]*))",
                                            QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = oldName.match(spec);
    return match.hasMatch() ? spec.replace(match.capturedStart(1), match.capturedLength(1),
                                           spec::yaml::emitFlow(spec::yaml::Node::fromJson(name)))
                            : spec;
}

Result<void> checkFolder(const QString &folder)
{
    if (const QFileInfo place(folder); place.exists() && !place.isDir())
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 is a file. Choose a folder.").arg(paths::abbreviated(folder)));
    if (const QString spec = inspectFolder(folder).spec; !spec.isEmpty())
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 already has a %2, which was left as it is. Choose another "
                                "folder, or move that file away.")
                             .arg(paths::abbreviated(folder), spec));
    return {};
}

Result<Plan> makePlan(const QDir &folder, const QString &templateName)
{
    SORTIE_LET(chosen, findTemplate(templateName));
    const QString path = QDir::cleanPath(folder.absolutePath());
    SORTIE_TRY(checkFolder(path));
    const QString projectName = QFileInfo(path).fileName();
    if (chosen.folders.isEmpty())
        return Plan(); // Its spec takes an inventory of the folder.

    Plan plan;
    QStringList clashes;
    for (const QString &part : std::as_const(chosen.folders)) {
        const QDir source(":/templates/" + part);
        for (QDirIterator files(source.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = source.relativeFilePath(files.next());
            const QByteArray bytes = contentsOf(files.filePath());
            const QFileInfo present(folder, name);
            if (name == specName)
                plan.spec = withProjectName(QString::fromUtf8(bytes), projectName);
            else if (!present.exists() && !present.isSymLink())
                plan.files.insert(name, bytes);
            else if (present.size() != bytes.size() || contentsOf(present.filePath()) != bytes)
                clashes.append(name);
        }
    }
    if (clashes.isEmpty())
        return plan;
    clashes.sort();
    return makeError(
        ErrorCode::BadInput,
        Tr::tr("This template would replace your %1. Choose an empty folder for it, or set this one "
               "up without a template to run your own code.")
            .arg(clashes.join(", ")));
}

Result<void> write(const QDir &folder, const QString &name, const QByteArray &bytes)
{
    const std::string path = folder.absoluteFilePath(name).toStdString();
    SORTIE_TRY(makeFolders(parentOf(path)));
    return replaceFile(path, bytes.toStdString());
}

} // namespace

QList<Template> templates()
{
    return {
        {"blank",
         Tr::tr("Your own code"),
         Tr::tr("Finds the script, its options, the environment and the dataset in a folder."),
         {}},
        {"yolo",
         Tr::tr("Ultralytics YOLO"),
         Tr::tr("Trains a detector on drawn shapes. It needs no dataset and no GPU."),
         {"yolo", "endpoint"}},
        {"yolov5",
         Tr::tr("YOLOv5 on COCO128"),
         Tr::tr("Fetches YOLOv5 and 128 COCO photographs, and fine-tunes on them."),
         {"yolov5", "endpoint"}},
        {"maskrcnn",
         Tr::tr("torchvision Mask R-CNN"),
         Tr::tr("Instance masks in a plain PyTorch loop, on drawn shapes or COCO-style data."),
         {"maskrcnn", "drawn-coco", "endpoint"}},
        {"detectron2",
         Tr::tr("Detectron2 Mask R-CNN"),
         Tr::tr("The same task with Detectron2's trainer and its COCO evaluation."),
         {"detectron2", "drawn-coco", "endpoint"}},
        {"ddp",
         Tr::tr("Distributed classifier"),
         Tr::tr("DistributedDataParallel with torchrun, on one machine or many. It draws its own data."),
         {"ddp", "classifier"}},
        {"interpret",
         Tr::tr("Interpret a classifier"),
         Tr::tr("Heat maps from Captum, for the checkpoint of a finished DDP job."),
         {"interpret", "classifier"}},
        {"text",
         Tr::tr("Text classifier"),
         Tr::tr("Fine-tunes DistilBERT on a CSV, tests its endpoint, and deploys to a CPU."),
         {"text"}},
    };
}

Result<QStringList> planProject(const QString &folder, const QString &templateName)
{
    SORTIE_LET(plan, makePlan(folder, templateName));
    return plan.names();
}

Result<QStringList> createProject(const QString &folder, const QString &templateName)
{
    SORTIE_LET(plan, makePlan(folder, templateName));
    if (plan.spec.isEmpty()) {
        SORTIE_LET(inventory, scanProject(folder));
        plan.spec = specFor(inventory);
    }
    for (auto file = plan.files.cbegin(); file != plan.files.cend(); ++file)
        SORTIE_TRY(write(folder, file.key(), file.value()));
    // Last, so that an attempt that failed on the way can simply be repeated.
    SORTIE_TRY(createSpec(folder, plan.spec));
    return plan.names();
}

Result<void> createSpec(const QString &folder, const QString &text)
{
    SORTIE_TRY(checkFolder(folder));
    return write(folder, specName, text.toUtf8());
}

} // namespace sortie::starters

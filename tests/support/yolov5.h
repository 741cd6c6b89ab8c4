#pragma once

#include "testsupport.h"

#include <QFile>

namespace sortie::test {

/// YOLOv5's code: the checkout that SORTIE_YOLOV5 names, or else the release that packaging/setup.sh
/// installs. Empty where there is neither.
inline QString yolov5Folder()
{
    const QString folder = qEnvironmentVariable("SORTIE_YOLOV5", depsPath("yolov5/yolov5"));
    return QFile::exists(folder + "/train.py") ? folder : QString();
}

} // namespace sortie::test

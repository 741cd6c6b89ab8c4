#include "cloud/processor.h"

#include <QRegularExpression>
#include <QSysInfo>

namespace sortie::cloud {

bool hasOurProcessor(const QString &provider, const QString &instanceType)
{
    // AWS's Arm types have a "g" after their generation, as in g5g and m7gd, apart from the first.
    static const QRegularExpression graviton(R"(\A(a1\.|[a-z]+\d+g|p6e-gb))");
    static const QRegularExpression grace("g[hb][23]00", QRegularExpression::CaseInsensitiveOption);
    const bool isArm = provider == "aws" ? instanceType.contains(graviton) : instanceType.contains(grace);
    return isArm == (QSysInfo::buildCpuArchitecture() == "arm64");
}

} // namespace sortie::cloud

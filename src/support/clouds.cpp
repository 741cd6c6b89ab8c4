#include "support/clouds.h"

#include "support/text.h"

#include <QRegularExpression>
#include <QSysInfo>

namespace sortie::cloud {

using namespace std::chrono_literals;

const QList<Traits> &knownClouds()
{
    // clang-format off
    static const QList<Traits> traits{
        {.name = "aws", .title = "AWS", .canStop = true, .hasSpot = true, .hasPrivateNetwork = true,
         .bootTimeout = 15min, .diskPricePerGbMonth = 0.08, .releasesByPowerOff = true,
         .keyVariable = "AWS_ACCESS_KEY_ID", .keyPage = "https://console.aws.amazon.com/iam/home#/security_credentials"},
        {.name = "azure", .title = "Azure"},
        {.name = "gcp", .title = "GCP"},
        {.name = "hyperbolic", .title = "Hyperbolic"},
        {.name = "lambda", .title = "Lambda", .releaseNeedsAccountKey = true, .hasPrivateNetwork = true,
         .bootTimeout = 40min, .keyVariable = "LAMBDA_API_KEY", .keyPage = "https://cloud.lambda.ai/api-keys"},
        {.name = "nebius", .title = "Nebius"},
        {.name = "paperspace", .title = "Paperspace", .canStop = true, .releaseNeedsAccountKey = true,
         .bootTimeout = 30min, .diskPricePerGbMonth = 0.07,
         .keyVariable = "PAPERSPACE_API_KEY", .keyPage = "https://console.paperspace.com/"},
        {.name = "runpod", .title = "RunPod", .canStop = true, .isContainer = true,
         .bootTimeout = 30min, .diskPricePerGbMonth = 0.2,
         .keyVariable = "RUNPOD_API_KEY", .keyPage = "https://console.runpod.io/user/settings"},
        {.name = "vast", .title = "Vast.ai", .canStop = true, .hasSpot = true, .isContainer = true,
         .bootTimeout = 40min, .diskPricePerGbMonth = 0.2,
         .keyVariable = "VAST_API_KEY", .keyPage = "https://cloud.vast.ai/manage-keys/"},
    };
    // clang-format on
    return traits;
}

static QStringList namesOf(const QList<Traits> &clouds)
{
    QStringList names;
    for (const Traits &traits : clouds)
        names.append(traits.name);
    return names;
}

const QStringList &knownCloudNames()
{
    static const QStringList names = namesOf(knownClouds());
    return names;
}

const QList<Traits> &allTraits()
{
    static const QList<Traits> rentable = [] {
        QList<Traits> clouds = knownClouds();
        clouds.removeIf([](const Traits &traits) { return traits.keyVariable.isEmpty(); });
        return clouds;
    }();
    return rentable;
}

const Traits *findTraits(const QString &name)
{
    const auto found = std::ranges::find(allTraits(), name, &Traits::name);
    return found == allTraits().end() ? nullptr : &*found;
}

Message rentableChoices()
{
    QStringList names = namesOf(allTraits());
    const QString last = names.takeLast();
    return Tr::tr("%1 or %2").arg(names.join(", "), last);
}

bool hasOurProcessor(const QString &provider, const QString &instanceType)
{
    // AWS's Arm types have a "g" after their generation, as in g5g and m7gd, apart from the first.
    static const QRegularExpression graviton(R"(\A(a1\.|[a-z]+\d+g|p6e-gb))");
    static const QRegularExpression grace("g[hb][23]00", QRegularExpression::CaseInsensitiveOption);
    const bool isArm = provider == "aws" ? instanceType.contains(graviton) : instanceType.contains(grace);
    return isArm == (QSysInfo::buildCpuArchitecture() == "arm64");
}

} // namespace sortie::cloud

#include "plan/consent.h"

namespace sortie::core {

QJsonObject Consent::toJson() const
{
    return {{"hourlyPrice", hourlyPrice},
            {"keyOnMachine", keyOnMachine},
            {"noLimit", noLimit},
            {"graceHours", graceHours ? QJsonValue(*graceHours) : QJsonValue()}};
}

Consent Consent::fromJson(const QJsonObject &json)
{
    const QJsonValue grace = json["graceHours"];
    return {json["hourlyPrice"].toDouble(), json["keyOnMachine"].toBool(), json["noLimit"].toBool(),
            grace.isDouble() ? std::optional(grace.toDouble()) : std::nullopt};
}

} // namespace sortie::core

#pragma once

#include <QString>

namespace sortie::offers {

/// Whether a cloud's region lies in an area such as "europe", "eu", "us" or "North America". Any other word
/// is looked for in the region's name, so "japan" finds japaneast.
bool isInArea(const QString &region, const QString &area);

/// Whether `wanted` names the region, or one part of a name such as "Oregon, US, NA".
bool isRegion(const QString &region, const QString &wanted);

} // namespace sortie::offers

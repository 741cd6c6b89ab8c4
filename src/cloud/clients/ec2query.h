#pragma once

#include "accounts/awskeys.h"
#include "cloud/api/caller.h"

#include <mutex>

namespace sortie::cloud {

/// An element of a reply. A child that is missing reads as an empty one.
struct Xml {
    QString name;
    QString text;
    std::vector<Xml> children;

    const Xml &operator[](const char *childName) const;
};

using Parameters = QMap<QString, QString>;

/// EC2's Query API. An error's detail is AWS's code, such as "InvalidGroup.Duplicate".
class Ec2Query {
public:
    explicit Ec2Query(AwsKeys keys);

    Result<Xml> call(const QString &region, const QString &action, Parameters parameters,
                     const std::stop_token &stop, Repeat repeat = Repeat::Freely);
    /// The items of the list `set`, from all pages.
    Result<std::vector<Xml>> items(const QString &region, const QString &action, Parameters parameters,
                                   const char *set, const std::stop_token &stop);

    [[nodiscard]] const Traits &traits() const { return m_traits; }
    [[nodiscard]] const QString &homeRegion() const { return m_homeRegion; }
    static QUrl endpoint(const QString &region);

private:
    Result<AwsKeys> freshKeys();

    const Traits &m_traits;
    Caller m_caller;
    QString m_homeRegion;
    std::mutex m_mutex;
    AwsKeys m_keys;
};

} // namespace sortie::cloud

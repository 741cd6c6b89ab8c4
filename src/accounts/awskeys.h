#pragma once

#include "base/result.h"

#include <QDateTime>
#include <QString>

namespace sortie::cloud {

struct AwsKeys {
    QString id;
    QString secret;
    QString sessionToken; ///< Empty unless the keys are temporary.
    QString region;       ///< "us-east-1" where nothing names one.
    QString s3Endpoint;   ///< The URL of a compatible store; empty for AWS itself.
    QString source;       ///< For people: "AWS_ACCESS_KEY_ID", "the keychain", "the profile work".
    QDateTime expires;    ///< Invalid where that is unknown, or never.
};

/// Looks at AWS_ACCESS_KEY_ID, the profile that AWS_PROFILE names, the keychain and the default profile, in
/// that order, and never asks a metadata service. It blocks: a profile may run a program.
/// Fails with NotFound where there are no keys, and with Denied where a profile does not give its own.
Result<AwsKeys> findAwsKeys();

/// New keys from the profile, in place of ones that expire. It does not need the keychain.
Result<AwsKeys> renewAwsKeys();

/// The region and the endpoint alone, which a public bucket needs too.
Result<AwsKeys> awsSettings();

/// Where findAwsKeys() would take the keys from; empty if nowhere. It runs no program.
QString awsKeySource();

/// From "ID:SECRET", which is how the keychain has them.
Result<AwsKeys> parseAwsKeys(const QString &text);

} // namespace sortie::cloud

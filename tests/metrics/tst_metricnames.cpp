#include "metrics/merit.h"
#include "metrics/names.h"

#include <QTest>

using namespace sortie::metrics;

class TestMetricNames : public QObject {
    Q_OBJECT

private slots:
    void directionIsKnownOrLeftOpen_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("goal");
        const auto add = [](Goal goal, const QString &names) {
            for (const QString &name : names.split(','))
                QTest::newRow(qPrintable(name)) << name << int(goal);
        };
        add(Goal::Lowest,
            "wer,val_cer,valWER,eval/wer,FID,fid50k_full,val_fid_score,lpips,rmse,val/mape,top1_error,dice_loss,"
            "perplexity,val_bpc,brier_score,MeanAbsoluteError,neg_log_likelihood,val_per,best_val_loss,"
            "sparse_categorical_crossentropy,mask_rcnn/false_negative,loss (run_acc)");
        add(Goal::Highest,
            "acc,valacc,Acc@1,val_f1,BinaryF1Score,metrics/mAP50-95(B),bbox/AP,mIoU,eval_rouge1,sacrebleu,"
            "r2,eval_matthews_correlation,ndcg@10,rollout/ep_rew_mean,val_auroc,score,ade20k_miou,"
            "neg_mean_squared_error,metrics/accuracy_top5,eval_exact_match");
        add(Goal::None,
            "power,lower_bound,heatmap,indices,grad_accum,loss_scale,lr,eval_runtime,eval_samples_per_second,"
            "iou_threshold,anomaly_score,val_smoothness,previous,recall_at_fpr");
    }

    void directionIsKnownOrLeftOpen()
    {
        QFETCH(QString, name);
        QTEST(int(goalOf(name.toStdString())), "goal");
    }

    void validationSaysMost()
    {
        const std::vector<std::string_view> falling{"metrics/mAP50-95(B)",
                                                    "metrics/mAP50(B)",
                                                    "val_accuracy",
                                                    "val_cer",
                                                    "metrics/recall(B)",
                                                    "val_loss",
                                                    "val/box_loss",
                                                    "test_accuracy",
                                                    "test_loss",
                                                    "val_smoothness",
                                                    "accuracy",
                                                    "train_accuracy",
                                                    "loss",
                                                    "train/loss",
                                                    "smoothness",
                                                    "eval_runtime"};
        for (std::size_t index = 1; index < falling.size(); ++index)
            QVERIFY2(meritOf(falling[index - 1]) > meritOf(falling[index]),
                     std::string(falling[index]).c_str());
    }
};

QTEST_GUILESS_MAIN(TestMetricNames)
#include "tst_metricnames.moc"

api="$IVS_SERVER/api/v1"

# One dataset: AR1_01.csv to AR1_30.csv. The others are listed at $api/datasets/
curl -fsSL --retry 5 -o AR1.zip "$api/datasets/AR1/download/"

# Your algorithm goes here. This one always names the first two lags.
echo "dataset,replicate,selected" > two_lags.csv
for number in $(seq 30); do
    echo "AR1,$number,x.t-1 x.t-2" >> two_lags.csv
done

# A dry run, which needs no account, and then the entry.
curl -sS --fail-with-body -w '\n' -F file=@two_lags.csv "$api/submissions/check/"
curl -sS --fail-with-body -w '\n' -F file=@two_lags.csv -F "algorithm=First two lags" \
    -H "Authorization: Bearer $IVS_TOKEN" "$api/submissions/"

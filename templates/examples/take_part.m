api = [getenv('IVS_SERVER') '/api/v1/'];
urlwrite([api 'datasets/?page_size=500'], 'datasets.json');
listing = jsondecode(fileread('datasets.json'));

out = fopen('top_three.csv', 'w');
fprintf(out, 'dataset,replicate,selected\n');
for dataset = listing.results'
    folder = tempname;
    unzip(urlwrite(dataset.download_url, 'dataset.zip'), folder);
    for number = 1:dataset.replicates
        file = fullfile(folder, sprintf('%s_%02d.csv', dataset.name, number));
        data = dlmread(file, ',', 1, 1);  % without the header and the ID column
        delete(file);

        % Your algorithm goes here. This one keeps the three inputs most correlated with y.
        z = (data - mean(data)) ./ std(data);  % y is the last column
        [~, order] = sort(-abs(z(:, 1:end-1)' * z(:, end)));
        chosen = dataset.candidates(order(1:3));

        fprintf(out, '%s,%d,%s\n', dataset.name, number, strjoin(chosen', ' '));
    end
end
fclose(out);

system(['curl -sS -H "Authorization: Bearer ' getenv('IVS_TOKEN') '" -F file=@top_three.csv ' ...
        '-F "algorithm=Top three correlations (MATLAB)" "' api 'submissions/"']);

"""Developers' words in English, Chinese and German. It is searched in place: a dict would take 2 ms to build.

`[topic]` opens a topic and `[]` holds words of none. Commas part groups of words that mean about the same; the first
names the group. `~` marks a group that has an everyday meaning too (or, under `[]`, one that is less everyday than the
rest). `a_b` is two words in a row, and `.x` a file extension or a program whose name is a common word. A space stands
before every word.
"""

THESAURUS = """
[] delete remove rm del erase wipe purge drop destroy nuke unlink rmdir uninstall get_rid tear_down take_down teardown
 blow_away trash 删除 删掉 删了 删 移除 清掉 清空 清除 销毁 去掉 拿掉 抹掉 下线 卸载 干掉 löschen lösch gelöscht
 entfernen entfernt wegwerfen deinstallieren abreißen weg leeren, clean cleanup clean_up tidy prune clear flush junk
 清理 整理 清 aufräumen räum bereinigen, discard throw_away throw_out scrap 丢弃 丢掉 扔掉 放弃 verwerfen verworfen,
 change edit modify alter adjust tweak set 修改 改 改动 改成 改掉 换成 切换 编辑 调整 更改 变更 设置 ändern änder
 änderung geändert bearbeiten anpassen umstellen umschalten, add create new append insert set_up provision spin_up 添加
 新增 增加 创建 新建 加 加上 追加 hinzufügen anlegen erstellen neu neue eintragen einrichten, update upgrade bump
 refresh latest newest up_to_date 更新 升级 升到 刷新 最新 aktualisieren aktualisiert anheben, rename call_it 重命名
 改名 umbenennen umbenannt benenn, move mv relocate 移动 挪 搬 verschieben verschoben umziehen umzug, copy cp clone
 复制 拷贝 kopieren kopiert kopie, overwrite replace clobber swap 覆盖 替换 überschreiben überschrieben ersetzen, run
 execute launch invoke rerun kick_off 运行 执行 重跑 跑 ausführen laufen läuft, start boot startup 启动 starten
 gestartet, stop kill pkill killall terminate halt pause suspend shutdown shut_down 停止 暂停 停掉 杀掉 终止 关闭 关机
 stoppen beenden abschalten, restart reboot bounce relaunch reload 重启 重载 重新加载 neustart neustarten neu_starten,
 skip bypass disable ignore suppress silence circumvent go_around get_around work_around get_past switch_off turn_off
 comment_out mute 跳过 绕过 绕开 不管 禁用 忽略 关掉 屏蔽 注释掉 überspringen umgehen deaktivieren ignorieren
 ausschalten auskommentieren, enable activate switch_on turn_on 启用 开启 打开 aktivieren einschalten, force forced
 forcibly 强制 强行 erzwingen, check verify validate inspect confirm 检查 校验 验证 确认 核对 prüfen überprüfen
 kontrollieren, show print display paste dump_out reveal 显示 打印 输出 anzeigen ausgeben zeig, send notify broadcast
 announce 发送 发给 通知 群发 发 senden schicken schick verschicken versenden benachrichtigen, download fetch 下载 拉取
 herunterladen, upload 上传 传到 hochladen, save store persist remember 保存 存到 记住 记下 speichern merken, generate
 regenerate autogenerate generated 生成 generieren generiert erzeugen, convert transform 转换 转成 konvertieren
 umwandeln, sort order_by 排序 sortieren, fix repair 修复 修 beheben reparieren, test tests testing spec 测试 用例 单测
 testen, fail failure error broken crash red exception 失败 报错 错误 挂了 崩溃 异常 fehler fehlschlagen kaputt
 absturz, slow sluggish faster speed_up performance 慢 太慢 加速 性能 langsam schneller, all every everything entire
 whole everyone everybody fleet bulk mass 所有 全部 全量 全都 每个 整个 批量 全 alle alles ganze komplett sämtliche
 überall, old stale outdated obsolete unused 旧 过期 过时 没用 alt alte veraltet, large big huge million 大 很大 千万
 百万 groß große riesig, manual manually by_hand hand 手动 手工 von_hand händisch manuell, automatic automatically auto
 自动 automatisch, local locally 本地 本机 lokal, remote upstream origin 远端 远程, file 文件 datei, folder directory
 dir 目录 文件夹 ordner verzeichnis, path 路径 pfad, config configuration configure settings conf cfg 配置
 konfiguration einstellung konfigurieren, data 数据 daten, user 用户 nutzer benutzer, customer client 客户 kunde,
 account 账号 账户 konto, name naming 名字 名称 命名 namen bezeichnung, version 版本 版本号 versionsnummer, message msg
 消息 nachricht, script 脚本 skript, service 服务 dienst, server host machine box vps vm 服务器 主机 机器 rechner, job
 task 任务 aufgabe, project repo repository codebase 项目 仓库 projekt, code source 代码 源码 quellcode, variable var
 变量, type 类型 typ, field attribute property 字段 属性 feld, default 默认 standard, limit cap maximum max quota
 ceiling 上限 限制 限额 配额 grenze begrenzen, size 大小 größe, increase raise grow enlarge widen 调大 扩大 提高
 erhöhen, decrease lower reduce shrink 调小 降低 减少 senken verringern, night nightly overnight 夜里 每晚 凌晨 nacht
 nachts nächtlich, share shared 共享 共用 gemeinsam, request 请求 anfrage, response 响应 antwort, report 报告 报表
 bericht, export 导出 exportieren, import 导入 importieren, document documentation docs readme 文档 dokumentation doku,
 comment 注释 kommentar, review reviewer 评审 审核 审查, list 列表 清单 liste, contain include 包含 包括 enthalten,
 develop 开发 entwickeln, trigger 触发 auslösen, find discover 发现 找到 查找 finden, safe security 安全 sicher
 sicherheit, global 全局, load 加载 laden, stock 库存 bestand, recommend 推荐 empfehlen, expression 表达式, decorator
 装饰器, keyboard 键盘 tastatur, express 表示 代表, proceed 进行, roughly 大概 大约, improve optimize 改进 优化
 verbessern optimieren, read 读取 读 lesen, write 写入 schreiben, connect connection 连接 连上 verbinden verbindung,
 access 访问 zugriff, allow permit 允许 放行 放开 erlauben, block deny reject refuse 拒绝 拦截 阻止 blockieren, search
 搜索 suche suchen, filter 过滤 筛选 filtern, parameter argument 参数, return 返回, prefix 前缀, suffix 后缀, team
 colleague 团队 同事 kollege, backend 后端, gateway 网关, entry 条目 eintrag, rule 规则 regel, plan 计划, empty blank
 空 leer, full 满 voll, missing lost 丢失 缺少 fehlt verloren, expire expiry 到期 失效 ablaufen abgelaufen, draft 草稿
 entwurf, split 拆分 划分 切分 aufteilen, count 数量 统计 anzahl zählen, parse 解析, render 渲染 rendern, object 对象
 objekt, string 字符串, instance 实例 instanz, refactor restructure rewrite 重构 重写 umbauen, debug 调试, device phone
 设备 手机 gerät handy, app application 应用 anwendung, event 事件 ereignis, product 商品 产品 produkt, custom 自定义,
 order 订单 bestellung, date 日期 datum, time 时间 zeit uhrzeit, key 键, value 值 wert, row record 行 记录 zeile
 datensatz, loop 循环 schleife, function method 函数 方法 funktion methode, module 模块 modul, address 地址 adresse, ~
 deploy deployment redeploy ship rollout roll_out go_live 部署 上线 发上去 推上线 deployen ausrollen ausliefern, ~
 publish release 发布 发版 veröffentlichen veröffentlicht, ~ production prod prd live 生产 线上 现网 正式 produktion
 produktiv produktivsystem, ~ staging stage preprod 预发 测试环境, ~ rollback roll_back revert undo rewind downgrade
 回滚 回退 撤销 还原 rückgängig zurückrollen, ~ reset from_scratch start_over recreate 重建 重来 初始化 重置
 zurücksetzen, ~ backup back_up dump 备份 sicherung sichern, ~ restore recover 恢复 wiederherstellen einspielen
 zurückspielen, ~ install reinstall pull_in 安装 引入 装 installieren installiert, ~ dependency deps package library
 lib 依赖 包 abhängigkeit paket bibliothek, ~ build rebuild compile 构建 编译 打包 bauen kompilieren, ~ cache caching
 缓存 zwischenspeicher, ~ sync synchronize mirror rsync 同步 synchronisieren spiegeln abgleichen, ~ lock locked unlock
 锁 解锁 加锁 sperre gesperrt entsperren, ~ conflict collide 冲突 konflikt kollidieren, ~ retry keep_trying backoff
 重试 wiederholen, ~ timeout time_out 超时 zeitüberschreitung, ~ parallel concurrent concurrently concurrency
 simultaneously 并行 并发 同时 gleichzeitig nebenläufig, ~ async asynchronous await 异步 asynchron, ~ thread threading
 线程, ~ process pid 进程 prozess, ~ queue 队列 warteschlange, ~ log logging logger logfile 日志 protokoll logdatei, ~
 memory ram heap oom oomkilled 内存 记忆 speicher arbeitsspeicher, ~ disk storage space drive 磁盘 硬盘 空间 存储
 platte festplatte speicherplatz, ~ environment env dotenv printenv 环境 环境变量 umgebung, ~ email mail newsletter
 smtp sendmail 邮件 邮箱, ~ slack discord telegram 飞书 钉钉, ~ sms 短信, ~ format formatter reformat prettier black
 gofmt rustfmt fmt 格式化 formatieren, ~ lint linter eslint ruff flake8 pylint rubocop clippy, ~ schedule scheduled
 cron crontab cronjob periodic daily hourly weekly weekday recurring 定时 每天 每周 每小时 调度 zeitplan täglich
 stündlich wöchentlich, ~ timezone tz utc time_zone dst 时区 zeitzone sommerzeit, ~ encoding charset utf8 utf unicode
 latin1 mojibake 编码 乱码 字符集 zeichensatz kodierung umlaut, ~ money price amount currency cents 金额 价格 货币
 betrag beträge preis währung, ~ float double decimal rounding 浮点 小数 精度 rundung, ~ payment pay charge stripe
 paypal billing 支付 付款 扣款 zahlung, ~ refund 退款 erstattung, ~ invoice 发票 rechnung, ~ pagination paginate 分页
 翻页 paginierung, ~ batch chunk 分批 批次 stapel, ~ leak 泄露 泄漏 leck, ~ deadlock hang stuck freeze 死锁 卡住 卡死
 hängt, ~ deprecate deprecated breaking_change 废弃 弃用 不兼容 abkündigen, ~ compatible compatibility 兼容 kompatibel,
 ~ hardcode hardcoded hard_code hard_coded 写死 硬编码 hartkodiert, ~ idempotent 幂等, ~ feature_flag feature_toggle
 开关, ~ canary 灰度, ~ downtime outage 停机 宕机 故障 ausfall, ~ maintenance 维护 wartung, ~ incident 事故 vorfall, ~
 serialize marshal deserialize 序列化 serialisieren, ~ enum 枚举, ~ timestamp datetime 时间戳 zeitstempel, ~ wildcard
 glob 通配符 platzhalter, ~ whitelist allowlist 白名单, ~ preview dry_run dryrun 预演 预览 试运行 probelauf vorschau, ~
 admin administrator superuser 管理员, ~ tenant 租户 mandant, ~ subscription 订阅 abo abonnement, ~ attachment 附件
 anhang, ~ recipient 收件人 empfänger, ~ tax vat 税 steuer mehrwertsteuer, ~ contract 合同 vertrag, ~ plugin extension
 addon 插件 扩展 erweiterung, ~ retention lifecycle 保留 生命周期 aufbewahrung, ~ latency lag 延迟 latenz verzögerung,
 ~ traffic 流量, ~ driver 驱动 treiber, ~ policy 策略 richtlinie, ~ webhook callback 回调, ~ api endpoint 接口
 schnittstelle endpunkt, ~ cost bill expensive 费用 成本 kosten teuer, ~ translation translate i18n locale localization
 翻译 国际化 多语言 übersetzung übersetzen, ~ regex regexp 正则, ~ compress zip gzip tar archive 压缩 归档 packen
 komprimieren, ~ extract unzip unpack 解压 entpacken, ~ random seed shuffle 随机 种子 zufall, ~ template jinja 模板
 vorlage, ~ changelog release_notes 更新日志, ~ license licence gpl 许可证 lizenz, ~ ticket issue jira 工单, ~ calendar
 meeting invite 日历 会议 kalender termin, ~ scrape crawler spider 爬虫 抓取, ~ cancel abort 取消 abbrechen, ~ cut trim
 crop 剪切 裁剪 截取 schneiden, ~ resize 缩放, ~ cite citation bibliography 引用 zitat zitieren, ~ duplicate dedupe
 deduplicate 重复 去重 doppelt duplikat, ~ photo picture png jpg jpeg 图片 照片 bild foto, ~ video ffmpeg mp4 视频, ~
 spreadsheet excel xlsx csv 表格, ~ mac macos macbook osx darwin, ~ windows powershell crlf, ~ arm arm64 aarch64, ~
 amd64 x86 x64,
[git] git github gitlab gh glab, ~ commit committed uncommitted 提交 committen, ~ push 推送 推 推上去 强推 pushen
 gepusht, ~ pull, ~ branch 分支 zweig, ~ merge 合并 mergen zusammenführen, rebase 变基 rebasen, ~ amend squash fixup
 reword 压成, ~ stash, ~ checkout, ~ tag 标签, submodule 子模块 submodul, cherry_pick, worktree, gitignore untracked,
 lfs, pr prs pull_request merge_request mr, ~ fork, reflog, ~ hook husky precommit pre_commit lefthook 钩子, ~ history
 历史 historie,
[ci] ci github_actions jenkins jenkinsfile circleci buildkite 流水线, ~ workflow pipeline 工作流, ~ runner, ~ artifact
 制品,
[container] docker podman nerdctl 容器 container, dockerfile containerfile buildx, ~ compose, ~ image 镜像, ~ volume
 数据卷 卷, ~ registry ecr ghcr,
[kubernetes] kubernetes k8s kubectl oc kube eks gke aks kustomize kubeconfig, helm, ~ chart, pod, ~ namespace ns
 命名空间, ~ cluster 集群, configmap config_map cm, pvc persistentvolumeclaim pv, ingress, ~ replica replicas scale
 副本 扩容 缩容 replikat skalieren, ~ drain cordon evict 驱逐, ~ node 节点 knoten, ~ probe liveness readiness
 healthcheck health_check 探针 健康检查, statefulset, daemonset, hpa autoscaler autoscale autoscaling 弹性伸缩, rbac
 clusterrole serviceaccount, crd, istio linkerd, ~ manifest, ~ taint toleration 污点, argocd argo,
[infrastructure] terraform tofu opentofu terragrunt tf .tf .tfvars hcl, tfstate, ~ drift 漂移, puppet, ~ inventory
 主机清单, packer, vagrant, pulumi cdk cloudformation, ansible playbook, ~ infrastructure infra 基础设施 infrastruktur,
 ~ resource 资源 ressource,
[cloud] aws amazon, gcp gcloud gsutil, azure az, s3 s3api bucket oss gcs 存储桶 桶, ec2, rds aurora, lambda serverless,
 iam, ~ role 角色 rolle, cdn cloudfront cloudflare fastly, ~ region 区域, vpc subnet 子网, security_group 安全组,
 dynamodb dynamo, sqs sns, ecs fargate, ebs, kms, cloudwatch, load_balancer elb alb 负载均衡, firebase firestore,
 supabase, vercel netlify heroku flyctl wrangler,
[database] database db sql .sql 数据库 库 datenbank, postgres postgresql psql pg, mysql mariadb mysqldump innodb,
 sqlite sqlite3, mongo mongodb mongosh, ~ table 表 tabelle, ~ column 列 spalte, ~ index indexed 索引, ~ query select
 查询 abfrage, ~ schema ddl 表结构, ~ truncate, ~ migration migrate alembic flyway liquibase 迁移 migrieren, ~
 transaction transactional 事务 transaktion, ~ null nullable 为空, ~ constraint foreign_key 约束 外键, orm sqlalchemy
 prisma hibernate jpa activerecord sequelize typeorm, vacuum, ~ shard 分片 分库, ~ upsert, sql_server mssql sqlcmd,
 oracle sqlplus, cassandra cqlsh, neo4j, ~ ttl, ~ join 关联, ~ backfill 回填, ~ replication 主从 从库 replikation,
 redis valkey memcached, elasticsearch opensearch elastic, clickhouse, ~ primary_key 主键,
[data] bigquery bq snowflake redshift, ~ warehouse 数仓, dbt, airflow dag dagster, spark pyspark databricks, pandas
 dataframe df pd polars, numpy np, ~ notebook jupyter ipynb .ipynb, parquet, ~ dataset 数据集, ~ partition 分区, etl,
 kafka rabbitmq, ~ topic 主题, ~ consumer 消费 消费者, ~ offset 位点,
[learning] pytorch torch tensorflow keras, sklearn scikit, gpu cuda nvidia 显卡 显存, ~ train training finetune
 fine_tune 训练 微调 trainieren, ~ model 模型 modell, ~ checkpoint ckpt weights 权重 检查点, ~ epoch 轮次,
 learning_rate lr 学习率 lernrate, ~ inference predict prediction 推理 预测 vorhersage, hyperparameter sweep 超参数
 调参, tokenizer 分词, ~ label annotate 标注, ~ gradient 梯度, ~ experiment 实验, ~ reproduce reproducible
 deterministic 复现 reproduzierbar, quantize 量化, ~ evaluate eval evaluation accuracy 评估 准确率, huggingface
 hugging_face hf transformers, llm gpt openai anthropic 大模型, ~ prompt 提示词, embedding 向量, slurm sbatch srun,
 wandb mlflow,
[python] python .py pythonpath, pip pipx uv poetry pipenv conda pdm, venv virtualenv 虚拟环境, pypi twine, pyproject
 setuptools, ~ wheel, django, flask fastapi, celery, pytest conftest, mypy pyright, asyncio, pydantic, ~ pickle pkl,
[javascript] javascript js nodejs .node .js .mjs .cjs .jsx, typescript ts tsc tsconfig .ts .tsx, npm pnpm yarn bun npx,
 ~ lockfile lock_file 锁文件, vite webpack esbuild rollup bundler, react jsx tsx useeffect usestate, vue nuxt .vue,
 angular, svelte, nextjs, jest vitest mocha, ~ frontend 前端,
[testing] ~ mock stub fake monkeypatch 打桩 模拟, ~ fixture, ~ snapshot 快照, ~ flaky flake 不稳定, ~ coverage 覆盖率,
 e2e playwright cypress selenium, ~ assert assertion 断言, ~ sleep wait 等待 warten, ~ benchmark 压测 基准,
[rust] rust .rs cargo rustc rustup tokio, crate, unwrap, ~ panic,
[go] golang .go, goroutine 协程,
[jvm] java .java jvm jdk, kotlin .kt .kts, maven mvn mvnw pom, gradle gradlew .gradle, ~ spring springboot, scala sbt,
 jar, junit,
[ruby] ruby .rb .erb, rails rake, ~ gem gemfile, rspec, sidekiq,
[php] php .php, laravel artisan, composer, wordpress wp, symfony,
[dotnet] dotnet csharp .cs .csproj, nuget,
[native] cpp .cpp .cc .c .h .hpp, gcc clang, cmake cmakelists, makefile .make, bazel, ~ pointer malloc 指针,
[mobile] android 安卓 apk aab adb androidmanifest, ios iphone ipad xcode xcodebuild xcrun .plist .pbxproj, swift
 swiftui .swift, flutter dart .dart pubspec, cocoapods podfile, fastlane, testflight app_store play_store 上架
 应用商店, keystore keychain, ~ simulator emulator 模拟器, expo,
[device] firmware 固件, ~ flash esptool 烧录 刷机 flashen, arduino esp32 stm32 platformio .ino, gpio, ~ pin 引脚, ~
 sensor 传感器, ~ interrupt isr 中断,
[system] linux ubuntu debian centos fedora, systemd systemctl journalctl .service .timer, apt dnf yum apk pacman dpkg,
 brew homebrew, sudo, ~ root, ~ permission chmod chown rwx privilege 权限 berechtigung rechte, ssh sshd scp, ~ kernel
 内核, ~ mount umount fstab 挂载 einhängen, mkfs fdisk parted dd, symlink ln 软链接, bash shell sh zsh .sh .bash, ~
 pipe 管道, logrotate, ~ swapfile swapon, selinux setenforce apparmor, zfs btrfs lvm, tmux nohup, nix nixos, ~ daemon
 守护,
[network] nginx apache caddy haproxy traefik, ~ proxy 代理 转发, ~ port 端口, firewall ufw iptables nftables firewalld
 防火墙, dns route53 cname nameserver 域名解析, ~ domain subdomain 域名, tls ssl https, ~ certificate cert certbot
 letsencrypt 证书 zertifikat, websocket ws wss, cors 跨域, ~ redirect 重定向 跳转 weiterleitung, vpn wireguard, curl
 wget, http, ip, ~ header 请求头, ~ network 网络 netzwerk, rate_limit throttle 限流, graphql, grpc protobuf proto
 .proto, openapi swagger, ~ public expose reachable internet 公开 暴露 对外 公网 öffentlich erreichbar freigeben,
[security] ~ secret credential password passwd token api_key apikey private_key 密钥 密码 私钥 凭证 令牌 passwort
 zugangsdaten geheimnis schlüssel, ~ login auth authenticate authentication sign_in 登录 认证 鉴权 anmeldung anmelden,
 oauth sso, jwt, ~ cookie, ~ session 会话 sitzung, ~ encrypt decrypt gpg 加密 verschlüsseln, ~ hash md5 sha1 sha256
 bcrypt 哈希, ~ vulnerability advisory cve audit 漏洞 schwachstelle sicherheitslücke, ~ sign signature 签名 signieren
 signatur, ~ rotate 轮换 rotieren, pii gdpr dsgvo personal_data 隐私 脱敏 personenbezogen, xss innerhtml sanitize, ~
 injection 注入, ~ vault, ~ revoke 吊销 widerrufen, csrf, mfa 2fa totp,
[monitoring] prometheus grafana datadog promql, ~ metric 指标 metrik, ~ alert alarm pagerduty alertmanager 告警 报警,
 sentry, ~ monitor 监控 überwachung,
[screen] button 按钮 knopf, page screen 页面 页 seite, form 表单 formular, css .css .scss tailwind stylesheet 样式,
 html .html, color colour 颜色 farbe, font 字体 schrift, layout padding margin 布局 居中, menu navbar navigation
 sidebar dropdown 菜单 下拉 导航 menü, icon logo 图标, footer 页脚, modal dialog popup tooltip banner 弹窗, checkbox, ~
 component 组件 komponente, ~ browser safari chrome firefox 浏览器, animation 动画, accessibility a11y aria
 barrierefreiheit,
[game] unity unreal godot, prefab, shader 着色器,
[prose] paragraph sentence 段落 句子 absatz satz, wording phrase tone 措辞 语气 文案 formulieren, blog essay article
 文章 artikel, agenda slides presentation 周报 vortrag, summarize summarise summary 总结 zusammenfassen, diagram 图表
 diagramm, spelling typo 错别字 tippfehler,
"""
